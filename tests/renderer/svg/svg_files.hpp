#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/renderer/pixel_checks.hpp"

namespace offstage {

inline std::string svgOf(std::string_view body, std::string_view size = R"(width="4" height="2")") {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" {}>{}</svg>)", size, body);
}

// A file of 100 by 100.
inline std::string squareOf(std::string_view body) {
  return svgOf(body, R"(width="100" height="100")");
}

inline std::string documentShowing(std::string_view fields = "") {
  return fmt::format(
      R"({{"width": "auto", "height": "auto", "scene": {{"type": "image", "src": "a"{}}}}})",
      fields);
}

inline RenderedFrame drawn(const std::string& svg, std::string_view fields = "") {
  return render(documentShowing(fields), {{"a", svg}});
}

inline std::string refusalOfSvg(const std::string& svg) {
  const Error error = refusalOf(documentShowing(R"(, "width": 500)"), {{"a", svg}});
  EXPECT_THAT(error.pointer, testing::StartsWith("/scene"));
  return fmt::format("{}: {}", nameOf(error.code), messageOf(error));
}

// The picture of squareOf(body), which must come with no warning.
inline StraightImage pictureOf(std::string_view body) {
  RenderedFrame frame = drawn(squareOf(body));
  for (const Warning& warning : frame.warnings) ADD_FAILURE() << warning.detail << " in " << body;
  return std::move(frame.image);
}

// Each first draws what its second, in plainer SVG, draws.
inline void expectTwins(std::initializer_list<std::pair<std::string, std::string>> twins,
                        int tolerance = 0) {
  for (const auto& [body, plain] : twins) {
    const StraightImage expected = pictureOf(plain);
    EXPECT_GT(coveredArea(expected), 0) << plain;
    EXPECT_LE(differenceOf(pictureOf(body), expected).largest, tolerance) << body;
  }
}

}  // namespace offstage
