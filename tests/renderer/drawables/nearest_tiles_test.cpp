#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

constexpr Rgba kTileColor{0, 255, 0, 128};

// Translucent, so that a pixel that is painted twice shows as well as one that is missed.
Files tileFiles() {
  return {{"tile.png", flatPng({16, 16}, kTileColor)},
          {"page.png", pngOf(imageOf({20, 20},
                                     [](int x, int y) {
                                       const bool inside =
                                           std::min(x, y) > 1 && std::max(x, y) < 18;
                                       return inside ? kTileColor : kRed;
                                     }))},
          {"page.json", R"({"frames":{"tile":{"frame":{"x":2,"y":2,"w":16,"h":16}}}})"}};
}

// Covers 128 x 128 round the origin, in rows that are offset as bricks are.
std::string wallOfTiles(std::mt19937& random) {
  constexpr const char* kKinds[] = {R"("src":"tile.png")",
                                    R"("src":"tile.png","flipX":true)",
                                    R"("src":"page.json","frame":"tile")",
                                    R"("src":"page.png","crop":[2,2,16,16])",
                                    R"("src":"tile.png","slice":5)",
                                    R"("src":"tile.png","crop":[0,0,5,5],"repeat":true)"};
  std::string tiles;
  for (int y = -64; y < 64; y += 16) {
    for (int x = -64 - static_cast<int>(random() % 16); x < 64; x += 16) {
      const char* kind = kKinds[random() % std::size(kKinds)];
      tiles += fmt::format(
          R"(,{{"type":"image",{},"sampling":"nearest","width":16,"height":16,
                "anchor":[0.5,0.5],"x":{},"y":{},"rotation":{}}})",
          kind, x + 8, y + 8, random() % 4 * 90);
    }
  }
  return tiles.substr(1);
}

TEST(NearestTiles, PaintEachPixelOnceUnderAnyTransform) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    const auto oneOf = [&](std::initializer_list<double> numbers) {
      return numbers.begin()[random() % numbers.size()];
    };
    const double ratio = oneOf({1, 1.25, 1.5, 2});
    const double scale = oneOf({0.66, 0.75, 1, 1.1, 1.5, 7.0 / 3});
    const double x = 20 + oneOf({0, 0.5, 0.25, 1.0 / 3});
    const double y = 20 + oneOf({0, 0.5, 0.7});
    const double rotation = oneOf({0, 0, 0, 90, 45, 17, 200.5});
    const std::string document = fmt::format(
        R"({{"width":40,"height":40,"pixelRatio":{},"yAxis":"{}",
             "scene":{{"scale":{},"x":{},"y":{},"rotation":{},"children":[{}]}}}})",
        ratio, seed % 3 == 0 ? "up" : "down", scale, x, y, rotation, wallOfTiles(random));
    const StraightImage image = render(document, tileFiles()).image;
    EXPECT_EQ(image, flatImage(image.size(), kTileColor)) << seed;
  }
}

TEST(NearestTiles, MakeAStencilWithoutSeams) {
  std::mt19937 random(1);
  const StraightImage image =
      renderScene({40, 40},
                  fmt::format(R"({{"clip":{{"stencil":{{"scale":0.66,"children":[{}]}}}},
                      "children":[{{"type":"rect","width":40,"height":40,"fill":"red"}}]}})",
                              wallOfTiles(random)),
                  tileFiles())
          .image;
  EXPECT_EQ(coveredArea(image), 40 * 40);
}

TEST(NearestTiles, HaveTexelsOfOneWidthWhenTheirEdgesPassThroughPixelCentres) {
  const auto stripeAt = [](int x, int) { return Rgba{x * 30, 0, 0, 255}; };
  for (const bool flip : {false, true}) {
    const std::string entry = fmt::format(
        R"({{"type":"image","src":"a","sampling":"nearest","scale":3,"x":0.5,"flipX":{}}})", flip);
    EXPECT_EQ(renderList({25, 3}, entry, {{"a", pngOf(imageOf({8, 1}, stripeAt))}}).image,
              imageOf({25, 3}, [&](int x, int y) {
                return x == 24 ? Rgba{} : stripeAt(flip ? 7 - x / 3 : x / 3, y);
              }));
  }
}

}  // namespace
}  // namespace offstage
