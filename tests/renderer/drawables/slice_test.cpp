#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

Rgba pieceColor(int column, int row) { return {column * 100, row * 100, 50, 255}; }

int thirdOf(int at, int first, int second) {
  return (at >= first ? 1 : 0) + (at >= second ? 1 : 0);
}

// All are 12x12. The nine pieces are those of the slice [2, 4, 6, 2].
Files sliceFiles() {
  return {
      {"nine.png",
       pngOf(imageOf({12, 12},
                     [](int x, int y) { return pieceColor(thirdOf(x, 2, 8), thirdOf(y, 2, 6)); }))},
      {"noise.png", pngOf(imageOf({12, 12}, noiseAt))},
      {"white.png", flatPng({12, 12}, kOpaqueWhite)}};
}

RenderedFrame renderSprite(PixelSize size, const std::string& members) {
  return renderList(size, R"({"type":"image",)" + members + "}", sliceFiles());
}

TEST(NineSlices, KeepTheirCornersAndStretchTheRest) {
  const std::string panel = R"("src":"nine.png","slice":[2,4,6,2],"width":90,"height":70)";
  const auto frame = renderSprite({90, 70}, panel);
  const auto expected = imageOf(
      {90, 70}, [](int x, int y) { return pieceColor(thirdOf(x, 2, 86), thirdOf(y, 2, 64)); });
  EXPECT_EQ(frame.image, expected);
  EXPECT_TRUE(frame.warnings.empty());
  EXPECT_EQ(
      render(R"({"width":90,"height":70,"yAxis":"up","scene":{"type":"image",)" + panel + "}}",
             sliceFiles())
          .image,
      expected);
  EXPECT_EQ(renderSprite({90, 70}, panel + R"(,"flipX":true)").image,
            imageOf({90, 70}, [&](int x, int y) { return pixelAt(expected, 89 - x, y); }));
}

TEST(NineSlices, StretchTheSeamOfBordersThatMeet) {
  const auto frame =
      renderSprite({30, 20}, R"("src":"nine.png","slice":[4,6,8,6],"width":30,"height":20)");
  EXPECT_EQ(frame.image, imageOf({30, 20}, [](int x, int y) {
              return pieceColor(thirdOf(x, 2, 26), thirdOf(y, 2, 14));
            }));
}

TEST(NineSlices, ShrinkAllBordersByOneFactor) {
  EXPECT_EQ(
      renderSprite({20, 4}, R"("src":"nine.png","slice":[2,4,6,2],"width":20,"height":4)").image,
      imageOf({20, 4},
              [](int x, int y) { return pieceColor(thirdOf(x, 1, 18), thirdOf(y, 1, 1)); }));
}

TEST(NineSlices, CoverWhatARectangleDoesWithoutSeams) {
  for (const char* how :
       {R"("x":3.5,"y":2.5)", R"("x":3.3,"y":7.6,"scale":1.27)",
        R"("x":30,"rotation":27,"scale":0.9)", R"("x":30,"rotation":45,"radius":7)",
        R"("x":50.5,"rotation":90)", R"("x":9,"skew":[20,0])"}) {
    const std::string box = fmt::format(R"("width":41,"height":33,"opacity":0.5,{})", how);
    const auto rect = renderList({70, 70}, R"({"type":"rect","fill":"white",)" + box + "}").image;
    for (const char* repeat : {"false", "true"}) {
      const auto sliced = renderSprite(
          {70, 70}, fmt::format(R"("src":"white.png","slice":4,"repeat":{},{})", repeat, box));
      EXPECT_LE(differenceOf(sliced.image, rect).largest, 1) << how << repeat;
    }
  }
}

TEST(NineSlices, ShareADrawCallWithPlainSprites) {
  const auto frame = renderList({99, 99}, R"({"type":"image","src":"noise.png"},
      {"type":"image","src":"nine.png","slice":4,"width":50,"height":40,"x":0.5},
      {"type":"image","src":"nine.png","slice":4,"width":50,"height":40,"rotation":9},
      {"type":"image","src":"noise.png","x":5})",
                                sliceFiles());
  EXPECT_EQ(frame.stats.drawCalls, 1);
}

TEST(NineSlices, TileTheirEdgesAndCentre) {
  const auto sourceOf = [](int at, int length) {
    if (at >= length - 3) return at - length + 12;
    return at < 3 ? at : 3 + (at - 3) % 6;
  };
  EXPECT_EQ(
      renderSprite({40, 29}, R"("src":"noise.png","slice":3,"repeat":true,"width":40,"height":29)")
          .image,
      imageOf({40, 29}, [&](int x, int y) { return noiseAt(sourceOf(x, 40), sourceOf(y, 29)); }));
}

TEST(RepeatedImages, StartAtTheCornerHoweverManyThereAre) {
  const auto frame = renderSprite(
      {50, 40}, R"("src":"noise.png","repeat":true,"x":-1200005,"y":-7,"width":1e7,"height":1e7)");
  EXPECT_EQ(frame.image,
            imageOf({50, 40}, [](int x, int y) { return noiseAt((x + 5) % 12, (y + 7) % 12); }));
  EXPECT_EQ(frame.stats.commands, 1);
  EXPECT_TRUE(frame.warnings.empty());
}

TEST(RepeatedImages, AreFilteredAcrossTheirEdges) {
  const auto image =
      renderSprite({30, 12}, R"("src":"noise.png","repeat":true,"x":0.5,"width":40,"height":12)")
          .image;
  const Rgba last = noiseAt(11, 5);
  const Rgba first = noiseAt(0, 5);
  EXPECT_LE(distance(pixelAt(image, 12, 5),
                     {(last.r + first.r) / 2, last.g, (last.b + first.b) / 2, 255}),
            1);
}

}  // namespace
}  // namespace offstage
