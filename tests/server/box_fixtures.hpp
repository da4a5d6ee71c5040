#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <string>

#include "tests/end_to_end/harness/process.hpp"
#include "tests/harness/rendering.hpp"

namespace offstage {

using testing::HasSubstr;
using testing::Not;

// 40 by 20 and white, with a box of 6 by 4 at (10, 5). `more` are further members of the document.
inline std::string boxDocument(std::string_view fill, std::string_view more = {}) {
  return fmt::format(R"({{"width": 40, "height": 20, "background": "white", "draw": [
    {{"type": "rect", "id": "box", "x": 10, "y": 5, "width": 6, "height": 4, "fill": "{}"}}]{}{}}})",
                     fill, more.empty() ? "" : ", ", more);
}

// The same, made without the renderer.
inline std::string boxPng(Rgba fill, PixelSize size = {40, 20}) {
  return pngOf(imageOf(size, [&](int x, int y) {
    return x >= 10 && x < 16 && y >= 5 && y < 9 ? fill : Rgba{255, 255, 255, 255};
  }));
}

constexpr Rgba kRedFill{255, 0, 0, 255};
constexpr Rgba kBlueFill{0, 0, 255, 255};

// Runs the binary in a folder of its own.
struct InFolder : testing::Test {
  Outcome run(std::vector<std::string> arguments, std::vector<std::string> environment = {}) const {
    return runOffstage(std::move(arguments),
                       {.environment = std::move(environment), .folder = folder.path()});
  }

  TempFolder folder;
};

}  // namespace offstage
