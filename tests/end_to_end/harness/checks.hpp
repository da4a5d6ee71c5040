#pragma once

#include <gmock/gmock.h>

#include <array>
#include <string>
#include <string_view>

#include "tests/end_to_end/harness/http_client.hpp"

namespace offstage {

// 8 by 4 pixels: red on the left, blue on the right.
constexpr std::string_view kFlag = R"({"width": 8, "height": 4, "background": "#ff0000",
  "draw": [{"type": "rect", "id": "fly", "x": 4, "width": 4, "height": 4, "fill": "#0000ff"}]})";

// Its rect has no paint, which is a warning.
std::string unpaintedRect(bool strict);
// A document of one pixel that shows the image `src`.
std::string showing(std::string_view src);

using Rgba8 = std::array<uint8_t, 4>;
constexpr Rgba8 kRed{255, 0, 0, 255};
constexpr Rgba8 kBlue{0, 0, 255, 255};

// These go through libpng alone, and none of our code.
Rgba8 pixelOf(std::string_view png, int x, int y);
std::string pngOfOneColor(Rgba8 color, uint32_t side);
inline std::string pngOfOnePixel(Rgba8 color) { return pngOfOneColor(color, 1); }

testing::AssertionResult isFlag(std::string_view png);
testing::AssertionResult isProblem(const Response& response, int status, std::string_view code,
                                   std::string_view pointer = {});

}  // namespace offstage
