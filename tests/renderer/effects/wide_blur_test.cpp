#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "renderer/image/ops/copy_area.hpp"
#include "tests/renderer/references.hpp"

namespace offstage {
namespace {

constexpr PixelSize kWideFrame{224, 176};

// Hairlines, a chequerboard, noise and a hard edge: all that shrinking can get wrong.
Files harshPictures() {
  std::mt19937 random(5);
  const StraightImage harsh = imageOf({256, 208}, [&](int x, int y) {
    const int line = x % 8 == 0 ? 255 : 0;
    const int square = (x + y) % 2 * 255;
    return y < 100 ? Rgba{line, square, x < 131 ? 255 : 0, 255}
                   : Rgba{static_cast<int>(random() % 256), line, square, 255};
  });
  const StraightImage holed =
      imageOf({256, 208}, [](int x, int y) { return Rgba{255, 255, 0, (x + y) % 2 * 255}; });
  return {{"harsh.png", pngOf(harsh)}, {"holed.png", pngOf(holed)}};
}

RenderedFrame blurredBy(double blur, const std::string& list, const std::string& after = "") {
  return renderList(kWideFrame,
                    fmt::format(R"({{"type":"pushLayer","blur":{}}},{},{{"type":"popLayer"}}{})",
                                blur, list, after),
                    harshPictures());
}

// The list must stay within 48 pixels of the frame.
void expectGaussian(double blur, const std::string& list, Tolerance tolerance = {5, 1.5}) {
  SCOPED_TRACE(fmt::format("blur {} of {}", blur, list));
  constexpr int kMargin = 50;
  const StraightImage sharp =
      renderList({kWideFrame.width + 2 * kMargin, kWideFrame.height + 2 * kMargin},
                 fmt::format(R"({{"type":"pushTransform","x":{0},"y":{0}}},{1})", kMargin, list),
                 harshPictures())
          .image;
  const auto shown = PixelRect::fromSize(kMargin, kMargin, kWideFrame.width, kWideFrame.height);
  expectClose(blurredBy(blur, list).image, copyOfArea(gaussianOf(sharp, blur / 2), shown),
              tolerance);
}

std::string harshImage(const std::string& fields = R"("x":-16,"y":-16)") {
  return fmt::format(R"({{"type":"image","src":"harsh.png",{}}})", fields);
}

TEST(WideBlur, OfAnImageIsGaussianAtAnyRadiusAndScale) {
  for (const double blur : {7, 13, 32}) expectGaussian(blur, harshImage());
  expectGaussian(16, harshImage(R"("x":-40,"y":-30,"width":300,"height":250,"opacity":0.7)"));
  expectGaussian(16, harshImage(R"("width":200,"height":160,"radius":20,"flipX":true)"));
  expectGaussian(
      16, harshImage(R"("crop":[120,90,28,22],"width":224,"height":176,"sampling":"nearest")"));
}

TEST(WideBlur, DoesNotShimmerAsThingsMove) {
  for (const double shift : {0.0, 0.4, 1.0, 3.5, 6.0}) {
    expectGaussian(26, fmt::format(R"({{"type":"pushTransform","x":{0},"y":{0}}},{1},
        {{"type":"rect","x":61,"y":50,"width":1,"height":70,"fill":"white"}},
        {{"type":"text","text":"Hi","x":100,"y":60,"size":40,"fill":"white"}},
        {{"type":"popTransform"}})",
                                   shift, harshImage()));
  }
}

TEST(WideBlur, LeavesNoSeamBetweenTiles) {
  std::string tiles;
  for (int i = 0; i < 9; ++i) {
    tiles +=
        fmt::format(R"({}{{"type":"rect","x":{},"y":{},"width":165,"height":165,"fill":"teal"}})",
                    i > 0 ? "," : "", i % 3 * 165 - 130, i / 3 * 165 - 130);
  }
  const StraightImage image = blurredBy(26, tiles).image;
  expectClose(image, flatImage(kWideFrame, {0, 128, 128, 255}), {0});
}

TEST(WideBlur, KeepsWhatDependsOnSinglePixels) {
  const std::string holed = R"({"type":"image","src":"holed.png","x":-16,"y":-16})";
  expectGaussian(14, harshImage() + "," + holed);
  expectGaussian(
      14,
      harshImage() +
          R"(,{"type":"rect","x":70,"y":20,"width":64,"height":64,"fill":"gray","blend":"difference"})");
  expectGaussian(
      14,
      harshImage() + R"(,{"type":"backdropBlur","x":100,"y":20,"width":50,"height":50,"blur":6})");
}

TEST(WideBlur, OfGradientsIsGaussian) {
  for (const char* fill :
       {R"({"type":"linear","from":[0,0],"to":[250,200],"stops":[[0,"red"],[1,"#00f8"]]})",
        R"({"type":"radial","stops":[[0,"white"],[1,"#0000"]]})",
        R"({"type":"linear","from":[129,0],"to":[130,0],"stops":[[0,"black"],[1,"white"]]})"}) {
    expectGaussian(
        26, fmt::format(R"({{"type":"rect","x":-16,"y":-16,"width":256,"height":208,"fill":{}}})",
                        fill));
  }
}

TEST(WideBlur, DrawsAnImageSmallFromTheStart) {
  const RenderedFrame frame =
      blurredBy(32, harshImage(R"("x":-99,"y":-99,"width":450,"height":400)"));
  // The small picture, across, down, and the frame.
  EXPECT_EQ(frame.stats.passes, 4);
}

TEST(WideBlur, CastsTheShadowOfALargeShape) {
  const std::string shape =
      R"({"type":"rect","x":11,"y":9,"width":170,"height":150,"fill":"#f008"})";
  const StraightImage alpha = gaussianOf(renderList(kWideFrame, shape).image, 7);
  // The shape itself is out of the frame, which shows only its shadow.
  const StraightImage shadow = renderList(kWideFrame, R"({"type":"pushTransform","x":-256},
      {"type":"pushLayer","shadow":{"color":"red","blur":14,"x":256}},)" +
                                                          shape)
                                   .image;
  expectClose(shadow, alpha, {3, 1});
}

TEST(WideBlur, TakesAScrimAtItsOwnSize) {
  const std::string photo = harshImage(R"("x":-99,"y":-99,"width":450,"height":400)");
  const auto under = [&](const std::string& fill, int width) {
    return blurredBy(
        26, photo,
        fmt::format(R"(,{{"type":"rect","id":"scrim","width":{},"height":176,"fill":{}}})", width,
                    fill));
  };
  const std::string gentle =
      R"({"type":"linear","from":[0,20],"to":[0,170],"stops":[[0,"#0002"],[1,"#0008"]]})";
  const std::string steep =
      R"({"type":"linear","from":[0,80],"to":[0,90],"stops":[[0,"#0000"],[1,"#000e"]]})";
  for (const std::string& fill : {std::string(R"("#00f8")"), gentle, steep}) {
    SCOPED_TRACE(fill);
    const RenderedFrame whole = under(fill, 224);
    const RenderedFrame narrower = under(fill, 223);
    EXPECT_EQ(whole.trace.back().id == "scrim", fill == steep);
    EXPECT_EQ(narrower.trace.back().id, "scrim");
    const PixelRect shared{0, 0, 223, 176};
    expectClose(copyOfArea(whole.image, shared), copyOfArea(narrower.image, shared), {2});
  }
}

}  // namespace
}  // namespace offstage
