#include <fmt/core.h>
#include <gtest/gtest.h>

#include "renderer/engine.hpp"
#include "tests/error_of.hpp"
#include "tests/renderer/references.hpp"

namespace offstage {
namespace {

constexpr PixelSize kIconFrame{100, 90};

Files iconFiles() {
  const auto disc = [](cairo_t* cairo) {
    cairo_set_source_rgb(cairo, 1, 0, 0);
    cairo_arc(cairo, 20, 20, 20, 0, 2 * std::numbers::pi);
    cairo_fill(cairo);
  };
  const auto corner = [](int x, int y) { return x < 2 && y < 3 ? kRed : Rgba{}; };
  return {{"disc.png", pngOf(drawWithCairo({40, 40}, disc))},
          {"corner.png", pngOf(imageOf({10, 10}, corner))},
          {"red.png", flatPng({12, 12}, kRed)},
          {"sheet.json", R"({"meta":{"image":"red.png"},"frames":{"hero":{
              "frame":{"x":4,"y":4,"w":2,"h":3},"spriteSourceSize":{"x":0,"y":0},
              "sourceSize":{"w":10,"h":10}}}})"}};
}

RenderedFrame icon(std::string_view members) {
  return renderScene(kIconFrame, fmt::format(R"({{"type":"image","x":30,"y":25,{}}})", members),
                     iconFiles());
}

StraightImage shapeAtIcon(std::string_view members) {
  return renderScene(kIconFrame, fmt::format(R"({{"x":30,"y":25,{}}})", members)).image;
}

TEST(ImageFill, PaintsTheAlphaWithNoPass) {
  const RenderedFrame frame = icon(R"("src":"disc.png","fill":"#0000ff")");
  const StraightImage own = icon(R"("src":"disc.png")").image;
  const auto blue = [&](int x, int y) {
    const int alpha = pixelAt(own, x, y).a;
    return Rgba{0, 0, alpha > 0 ? 255 : 0, alpha};
  };
  expectClose(frame.image, imageOf(kIconFrame, blue), {0});
  EXPECT_EQ(frame.stats.passes, 1);
}

TEST(ImageFill, SpansTheBoxWhenSlicedOrTiled) {
  const std::string box = R"("width":50,"height":40,
      "fill":{"type":"corners","colors":["red","gold","#0f08","navy"]})";
  for (const char* form : {R"("fit":"cover")", R"("slice":3)", R"("repeat":true)"}) {
    expectClose(icon(fmt::format(R"("src":"red.png",{},{})", form, box)).image,
                shapeAtIcon(R"("type":"rect",)" + box), {1});
  }
}

TEST(ImageOutline, OfADiscIsALargerDisc) {
  for (const double width : {0.5, 2.0, 7.5, 20.0}) {
    SCOPED_TRACE(width);
    const StraightImage expected = drawWithCairo(kIconFrame, [&](cairo_t* cairo) {
      cairo_set_source_rgb(cairo, 1, 0, 0);
      cairo_arc(cairo, 50, 45, 20 + width, 0, 2 * std::numbers::pi);
      cairo_fill(cairo);
    });
    const RenderedFrame frame =
        icon(fmt::format(R"("src":"disc.png","stroke":"red","strokeWidth":{})", width));
    expectClose(frame.image, expected, {48, 0.3});
    EXPECT_EQ(frame.stats.drawCalls, 1);
  }
}

TEST(ImageOutline, LiesUnderThePictureAndFadesWithIt) {
  const StraightImage image =
      icon(R"("src":"disc.png","stroke":"blue","strokeWidth":4,"opacity":0.6)").image;
  EXPECT_EQ(pixelAt(image, 31, 45), (Rgba{255, 0, 0, 153}));
  EXPECT_EQ(pixelAt(image, 27, 45), (Rgba{0, 0, 255, 153}));
}

TEST(ImageOutline, IsHollowUnderATranslucentFill) {
  const StraightImage image =
      icon(R"("src":"red.png","fill":"transparent","stroke":"blue","strokeWidth":3)").image;
  EXPECT_EQ(pixelAt(image, 29, 30), kBlue);
  EXPECT_EQ(pixelAt(image, 30, 30).a, 0);
}

TEST(ImageOutline, FollowsWhatIsShown) {
  const auto boundsOf = [](std::string_view members) {
    return coveredBounds(icon(fmt::format(R"({},"stroke":"red","strokeWidth":3)", members)).image)
        .moved(-30, -25);
  };
  EXPECT_EQ(boundsOf(R"("src":"corner.png")"), (PixelRect{-3, -3, 5, 6}));
  EXPECT_EQ(boundsOf(R"("src":"corner.png","flipX":true)"), (PixelRect{5, -3, 13, 6}));
  EXPECT_EQ(boundsOf(R"("src":"corner.png","width":40,"sampling":"nearest")"),
            (PixelRect{-3, -3, 11, 15}));
  EXPECT_EQ(boundsOf(R"("src":"corner.png","scale":2,"sampling":"nearest")"),
            (PixelRect{-6, -6, 10, 12}));
  EXPECT_EQ(boundsOf(R"("src":"corner.png","width":40,"slice":4)"), (PixelRect{-3, -3, 5, 6}));
  EXPECT_EQ(boundsOf(R"("src":"corner.png","width":30,"height":20,"repeat":true)"),
            (PixelRect{-3, -3, 25, 16}));
  EXPECT_EQ(boundsOf(R"("src":"red.png","width":40,"height":10,"fit":"cover")"),
            (PixelRect{-3, -3, 43, 13}));
  expectClose(
      icon(R"("src":"red.png","width":40,"radius":12,"stroke":"red","strokeWidth":4)").image,
      shapeAtIcon(R"("type":"rect","width":40,"height":40,"radius":12,"fill":"red","stroke":"red",
          "strokeWidth":8)"),
      {32, 0.2});
}

TEST(ImageOutline, OfAFrameLeavesOutItsNeighbours) {
  const std::string stroke = R"(,"stroke":"blue","strokeWidth":5)";
  EXPECT_EQ(icon(R"("src":"sheet.json","frame":"hero")" + stroke).image,
            icon(R"("src":"corner.png")" + stroke).image);
}

TEST(ImageOutline, OfAHugePictureIsMadeOnlyWhereItShows) {
  const RenderedFrame frame =
      icon(R"("src":"red.png","width":1e6,"stroke":"blue","strokeWidth":5)");
  EXPECT_EQ(coveredBounds(frame.image), (PixelRect{25, 20, 100, 90}));
  EXPECT_EQ(pixelAt(frame.image, 25, 60), kBlue);
}

TEST(ImageOutline, ThatReachesFarStaysSharp) {
  const StraightImage image = renderScene(kIconFrame, R"({"type":"image","src":"red.png","x":-6000,
      "width":50,"height":90,"sampling":"nearest","stroke":"blue","strokeWidth":6000})",
                                          iconFiles())
                                  .image;
  EXPECT_EQ(pixelAt(image, 49, 45), kBlue);
  EXPECT_EQ(pixelAt(image, 50, 45).a, 0);
}

TEST(ImageOutline, IsChargedBeforeItIsMade) {
  Limits limits;
  limits.maxWork = 10'000'000;
  forgetRenderer();
  Files files = iconFiles();
  Engine engine({}, limits);
  const auto withWidth = [&](int width) {
    engine.render(fmt::format(R"({{"width":9,"height":9,"draw":[
        {{"type":"image","src":"red.png","stroke":"blue","strokeWidth":{}}}]}})",
                              width),
                  files);
  };
  EXPECT_NO_THROW(withWidth(5));
  EXPECT_EQ(limitReachedBy([&] { withWidth(900); }), Limit::Work);
}

}  // namespace
}  // namespace offstage
