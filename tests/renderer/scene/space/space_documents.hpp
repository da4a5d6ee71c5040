#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/renderer/pixel_checks.hpp"
#include "tests/strings.hpp"

namespace offstage {

// A unit is a pixel, and the world's (x, y) is the frame's (50 + x, 50 - y).
inline const std::string kFrontCamera =
    R"("camera":{"projection":"orthographic","position":[0,0,100],"height":100},)";
inline const std::string kUnlit = R"("lights":[],)";

// 100 x 100. Each of `members` ends in a comma.
inline std::string spaceDocument(const std::string& members,
                                 std::initializer_list<std::string> nodes) {
  return fmt::format(R"({{"width":100,"height":100,{}"scene":{{"children":[{}]}}}})", members,
                     listOf(nodes));
}

inline RenderedFrame renderFront(std::initializer_list<std::string> nodes,
                                 const std::string& members = kUnlit, Files files = {}) {
  return render(spaceDocument(kFrontCamera + members, nodes), std::move(files));
}

// A square mesh round the origin that faces +z, and reaches `half` each way.
inline std::string square(double half, const std::string& members = R"("fill":"white")") {
  return fmt::format(R"({{"type":"mesh","indices":[0,1,2,0,2,3],"uvs":[0,1, 1,1, 1,0, 0,0],
                         "positions":[-{0},-{0},0, {0},-{0},0, {0},{0},0, -{0},{0},0],{1}}})",
                     half, members);
}

inline std::string card(const std::string& members) {
  return R"({"type":"rect","width":40,"height":20,)" + members + "}";
}

inline const std::string kRedStrip = R"({"type":"rect","width":10,"height":4,"fill":"red"})";

inline std::string at(double x, double y, double z) {
  return fmt::format(R"("transform3d":{{"position":[{},{},{}]}})", x, y, z);
}

inline int srgbLevel(double linear) {
  const double c = std::min(linear, 1.0);
  return static_cast<int>(
      std::lround(255 * (c <= 0.0031308 ? 12.92 * c : 1.055 * std::pow(c, 1 / 2.4) - 0.055)));
}

inline Rgba greyOf(double linear) {
  const int level = srgbLevel(linear);
  return {level, level, level, 255};
}

inline Rgba middleOf(const RenderedFrame& frame) { return pixelAt(frame.image, 50, 50); }

// Left, top, right and bottom.
inline std::array<int, 4> edgesOf(const RenderedFrame& frame) {
  const PixelRect bounds = coveredBounds(frame.image);
  return {bounds.left, bounds.top, bounds.right, bounds.bottom};
}

// Gives a pixel's leeway, for an edge between pixels.
inline auto areNear(const std::array<double, 4>& edges) {
  return testing::Pointwise(testing::DoubleNear(1), edges);
}

// 2 x 2: red and lime over blue and transparent.
inline Files quarters() {
  return {{"q.png", pngOf(imageOf({2, 2}, [](int x, int y) {
             return std::array{kRed, kLime, kBlue, kClear}[2 * y + x];
           }))}};
}

using testing::ElementsAre;
using testing::HasSubstr;

}  // namespace offstage
