#include <fmt/core.h>
#include <gtest/gtest.h>

#include "renderer/image/ops/copy_area.hpp"
#include "tests/renderer/references.hpp"

namespace offstage {
namespace {

constexpr PixelSize kLayerFrame{96, 80};
constexpr Tolerance kBlurTolerance{6, 1.5};

// Overlapping shapes, one of which lies just outside the frame.
constexpr const char* kShapes = R"(
    {"type":"rect","x":20,"y":15,"width":40,"height":30,"fill":"red"},
    {"type":"ellipse","x":45,"y":30,"width":40,"height":40,"fill":"#00c0ffc0"},
    {"type":"rect","x":10,"y":60,"width":50,"height":1,"fill":"white"},
    {"type":"rect","x":-12,"y":20,"width":11,"height":40,"fill":"lime"})";

StraightImage inLayer(const std::string& fields, const std::string& list) {
  return renderList(kLayerFrame, fmt::format(R"({{"type":"pushLayer",{}}},{})", fields, list))
      .image;
}

// The shapes, moved, as a true Gaussian blurs them on a larger frame.
StraightImage blurredShapes(double sigma, int x, int y) {
  constexpr int kMargin = 24;
  const std::string list = fmt::format(R"({{"type":"pushTransform","x":{},"y":{}}},{})",
                                       kMargin + x, kMargin + y, kShapes);
  const PixelSize size{kLayerFrame.width + 2 * kMargin, kLayerFrame.height + 2 * kMargin};
  return copyOfArea(gaussianOf(renderList(size, list).image, sigma),
                    PixelRect::fromSize(kMargin, kMargin, kLayerFrame.width, kLayerFrame.height));
}

TEST(Layers, FadeAsOne) {
  const StraightImage image = inLayer(R"("opacity":0.6)", R"(
      {"type":"rect","width":20,"height":20,"fill":"red"},
      {"type":"rect","x":10,"width":20,"height":20,"fill":"blue"})");
  EXPECT_EQ(pixelAt(image, 5, 5), (Rgba{255, 0, 0, 153}));
  EXPECT_EQ(pixelAt(image, 15, 5), (Rgba{0, 0, 255, 153}));
}

TEST(Layers, LetTintCascadeAsItDoesWithoutThem) {
  const auto colorsWhen = [](bool cascade) {
    const auto frame = renderScene({2, 1}, fmt::format(R"({{"type":"rect","width":1,"height":1,
        "fill":"white","layer":true,"tint":"#8000ff","opacity":0.6,"cascade":{},"children":[
        {{"type":"rect","x":1,"width":1,"height":1,"fill":"yellow"}}]}})",
                                                       cascade));
    return std::pair(pixelAt(frame.image, 0, 0), pixelAt(frame.image, 1, 0));
  };
  const Rgba own{128, 0, 255, 153};
  EXPECT_EQ(colorsWhen(true), std::pair(own, Rgba{128, 0, 0, 153}));
  EXPECT_EQ(colorsWhen(false), std::pair(own, Rgba{255, 255, 0, 153}));
}

TEST(Layers, BlurLikeAGaussianEvenFromOutsideTheFrame) {
  for (const double blur : {1.0, 2.0, 5.0, 6.0, 6.5, 12.0, 13.0, 25.0, 60.0}) {
    SCOPED_TRACE(blur);
    expectClose(inLayer(fmt::format(R"("blur":{})", blur), kShapes), blurredShapes(blur / 2, 0, 0),
                kBlurTolerance);
  }
}

TEST(Layers, CastTheShadowOfTheirAlpha) {
  const StraightImage sharp = renderList(kLayerFrame, kShapes).image;
  const StraightImage shadow = blurredShapes(4, 9, -5);
  const StraightImage expected = imageOf(kLayerFrame, [&](int x, int y) {
    const Rgba top = pixelAt(sharp, x, y);
    const int alpha = top.a + (pixelAt(shadow, x, y).a * (255 - top.a) + 127) / 255;
    if (alpha == 0) return Rgba{};
    return Rgba{top.r * top.a / alpha, top.g * top.a / alpha, top.b * top.a / alpha, alpha};
  });
  expectClose(inLayer(R"("shadow":{"color":"black","blur":8,"x":9,"y":-5})", kShapes), expected,
              kBlurTolerance);
}

TEST(Layers, AreNoLargerThanTheirContent) {
  const RenderedFrame frame = renderList({600, 400}, R"({"type":"pushLayer","id":"layer"},
      {"type":"rect","x":100,"y":50,"width":20,"height":10,"fill":"red"})");
  EXPECT_EQ(frame.trace.back().id, "layer");
  EXPECT_EQ(frame.trace.back().bounds, (PixelRect{100, 50, 120, 60}));
}

TEST(Layers, AreClippedAfterTheirBlurAndClipsInsideThemBeforeIt) {
  const std::string clip = R"({"type":"pushClip","d":"M30 20H70V50H30Z"},)";
  const std::string layer = R"({"type":"pushLayer","blur":6},)";
  const PixelRect kept{30, 20, 70, 50};
  const StraightImage outside = renderList(kLayerFrame, clip + layer + kShapes).image;
  EXPECT_TRUE(kept.contains(coveredBounds(outside)));
  expectClose(copyOfArea(outside, kept), copyOfArea(blurredShapes(3, 0, 0), kept), kBlurTolerance);
  expectClose(renderList(kLayerFrame, layer + clip + kShapes).image,
              gaussianOf(renderList(kLayerFrame, clip + kShapes).image, 3), kBlurTolerance);
}

TEST(Layers, OfTheFramesSizeAreNotUpsideDown) {
  const std::string ramp = R"({"type":"rect","width":64,"height":64,
      "fill":{"type":"linear","stops":[[0,"red"],[1,"blue"]]}})";
  const StraightImage direct = renderList({64, 64}, ramp).image;
  EXPECT_EQ(renderList({64, 64}, R"({"type":"pushLayer"},)" + ramp).image, direct);
  EXPECT_EQ(renderList({64, 64}, ramp).image, direct);
}

TEST(Layers, NestTwentyDeepAmongClips) {
  std::string list;
  for (int i = 0; i < 20; ++i) {
    list +=
        fmt::format(R"({{"type":"pushLayer"}},{{"type":"pushClip","d":"M{0} 0H99V99H{0}Z"}},)", i);
  }
  const std::string clip = R"({"type":"pushClip","x":19,"width":99,"height":99},)";
  expectClose(renderList(kLayerFrame, list + kShapes).image,
              renderList(kLayerFrame, clip + kShapes).image, {0});
}

std::string behindGlass(const std::string& fields) {
  return fmt::format(R"({},{{"type":"backdropBlur",{}}})", kShapes, fields);
}

// The shapes, with as much of their blurred selves as `glass` is opaque.
StraightImage frostedThrough(const std::string& glass, double sigma) {
  const StraightImage sharp = renderList(kLayerFrame, kShapes).image;
  const StraightImage blurred = gaussianOf(sharp, sigma);
  const StraightImage share = renderList(kLayerFrame, glass).image;
  return imageOf(kLayerFrame, [&](int x, int y) {
    const Rgba a = pixelAt(sharp, x, y);
    const Rgba b = pixelAt(blurred, x, y);
    const double part = pixelAt(share, x, y).a / 255.0;
    const double alpha = std::lerp(a.a, b.a, part);
    if (alpha < 0.5) return Rgba{};
    const auto mixed = [&](int from, int to) {
      return static_cast<int>(std::lround(std::lerp(from * a.a, to * b.a, part) / alpha));
    };
    return Rgba{mixed(a.r, b.r), mixed(a.g, b.g), mixed(a.b, b.b),
                static_cast<int>(std::lround(alpha))};
  });
}

TEST(BackdropBlur, ReplacesWhatIsUnderItsBoxWithAGaussian) {
  for (const std::string box :
       {R"("x":25,"y":10,"width":50,"height":45)", R"("x":-9,"y":-9,"width":200,"height":200)",
        R"("x":25.5,"y":10,"width":50,"height":45,"opacity":0.5)",
        R"("x":40,"width":50,"height":45,"radius":9,"rotation":30)",
        R"("x":20,"width":30,"height":90,"radius":9,"scale":[2,0.5])"}) {
    for (const double blur : {4, 16}) {
      SCOPED_TRACE(box);
      expectClose(
          renderList(kLayerFrame, behindGlass(fmt::format(R"({},"blur":{})", box, blur))).image,
          frostedThrough(R"({"type":"rect","fill":"black",)" + box + "}", blur / 2),
          kBlurTolerance);
    }
  }
}

TEST(BackdropBlur, WorksUnderAClip) {
  const std::string clip = R"({"type":"pushClip","d":"M10 10L90 20L40 75Z"},)";
  const std::string box = R"("width":96,"height":80})";
  const std::string list = kShapes + ("," + clip) + R"({"type":"backdropBlur","blur":6,)" + box;
  expectClose(renderList(kLayerFrame, list).image,
              frostedThrough(clip + R"({"type":"rect","fill":"black",)" + box, 3), kBlurTolerance);
}

TEST(BackdropBlur, InALayerSeesOnlyThatLayer) {
  const std::string glass = behindGlass(R"("x":25,"y":10,"width":70,"height":45,"blur":6)");
  const std::string under = R"({"type":"rect","x":90,"y":12,"width":2,"height":2,"fill":"red"})";
  expectClose(renderList(kLayerFrame, under + R"(,{"type":"pushLayer"},)" + glass).image,
              renderList(kLayerFrame, glass + "," + under).image, {0});
}

TEST(BackdropBlur, KeepsAFlatColourUpToTheEdgesOfTheFrame) {
  for (const int blur : {3, 20, 500}) {
    const StraightImage image = render(fmt::format(R"({{"width":200,"height":170,
        "background":"#c86432","draw":[{{"type":"backdropBlur","x":-5,"width":190.5,"height":180,
        "radius":20,"blur":{}}}]}})",
                                                   blur))
                                    .image;
    expectClose(image, flatImage(image.size(), {200, 100, 50, 255}), {1});
    EXPECT_EQ(coveredArea(image), 200 * 170);
  }
}

TEST(BackdropBlur, SeesWhatIsHiddenLaterAndNothingDrawnLater) {
  const std::string list = R"(
      {"type":"rect","width":200,"height":200,"fill":"red"},
      {"type":"backdropBlur","x":200,"width":50,"height":200,"blur":10})";
  const std::string cover = R"(,{"type":"rect","width":200,"height":200,"fill":"blue"})";
  const PixelRect glass{200, 0, 250, 200};
  const StraightImage covered = copyOfArea(renderList({250, 200}, list + cover).image, glass);
  EXPECT_GT(coveredArea(covered), 300);
  expectClose(covered, copyOfArea(renderList({250, 200}, list).image, glass), {0});
}

}  // namespace
}  // namespace offstage
