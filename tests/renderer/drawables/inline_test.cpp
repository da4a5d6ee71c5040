#include <gtest/gtest.h>

#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

// Red above blue.
Files flagFile() {
  return {{"flag.png", pngOf(imageOf({40, 20}, [](int, int y) { return y < 10 ? kRed : kBlue; }))}};
}

RenderedFrame drawInline(const std::string& members) {
  return renderList({200, 160}, R"({"type":"text",)" + members + "}", flagFile());
}

// At 100 px, the baseline of Noto Sans is at 106.9 and an underline runs from 116.9 to 121.9.
TEST(InlinePixels, AnUnderlineLiesOnWholePixelsInTheGlyphsPaint) {
  const StraightImage image =
      drawInline(R"("text":"  ","size":100,"x":0.3,"y":0.2,"fill":"red","decoration":"underline")")
          .image;
  EXPECT_EQ(coveredBounds(image), (PixelRect{0, 117, 52, 122}));
  EXPECT_EQ(coveredArea(image), 52 * 5);
  EXPECT_EQ(pixelAt(image, 9, 119), kRed);
}

TEST(InlinePixels, ALineThroughCoversGlyphsAndTakesTheirStroke) {
  const StraightImage image = drawInline(R"("text":"I  ","size":100,"stroke":"blue","strokeWidth":6,
      "decoration":{"line":"line-through","fill":"red"})")
                                  .image;
  EXPECT_EQ(pixelAt(image, 17, 77), kRed);
  EXPECT_EQ(pixelAt(image, 17, 73), kOpaqueBlack);
  EXPECT_EQ(pixelAt(image, 60, 73), kBlue);
}

TEST(InlinePixels, FadeAndBlendAsOneWithTheirGlyphs) {
  for (const char* part : {R"("background":"blue")", R"("decoration":"line-through")"}) {
    const std::string text = std::string(R"("text":"I","size":100,"fill":"red",)") + part;
    const Rgba faded = pixelAt(drawInline(text + R"(,"opacity":0.4)").image, 17, 77);
    EXPECT_EQ(faded, (Rgba{255, 0, 0, 102})) << part;
    EXPECT_EQ(pixelAt(drawInline(text + R"(,"blend":"difference")").image, 17, 77), kRed);
  }
}

// A bar of 2 x 10 px hangs from the top of a line of 10, whose baseline is at 8.
TEST(InlinePixels, ABitmapFontsUnderlineIsWhiteOnItsPixelsAndSkipsItsInk) {
  const Files files{
      {"bar.png", pngOf(imageOf({6, 10}, [](int x, int) { return x / 2 == 1 ? kRed : Rgba{}; }))},
      {"bar.fnt",
       "info size=8 smooth=0\ncommon lineHeight=10 base=8 pages=1\npage id=0 file=\"bar.png\"\n"
       "char id=106 x=0 y=0 width=6 height=10 xoffset=0 yoffset=0 xadvance=8 page=0\n"}};
  const StraightImage image =
      render(R"({"width":16,"height":24,"fonts":[{"family":"Bar","src":"bar.fnt"}],
      "scene":{"type":"text","text":"j","font":"Bar","size":16,"decoration":"underline"}})",
             files)
          .image;
  const StraightImage wanted = imageOf({16, 24}, [&](int x, int y) {
    if (x >= 4 && x < 8 && y < 20) return kRed;
    return y / 2 == 9 && (x < 2 || x >= 10) ? kOpaqueWhite : Rgba{};
  });
  EXPECT_EQ(differenceOf(image, wanted).largest, 0);
}

TEST(InlinePixels, LinesAndImagesCastShadowsOntoTheBackground) {
  const StraightImage image = drawInline(R"("size":100,"decoration":"underline","background":"blue",
      "shadow":{"color":"lime","y":8},"spans":["  ",{"src":"flag.png","height":20}])")
                                  .image;
  EXPECT_EQ(pixelAt(image, 20, 127), kLime);
  EXPECT_EQ(pixelAt(image, 70, 111), kLime);
  EXPECT_EQ(pixelAt(image, 70, 119), kBlue);
  EXPECT_EQ(coveredBounds(image), (PixelRect{0, 0, 92, 136}));
}

TEST(InlinePixels, ABackgroundsGradientSpansItsOwnRun) {
  const StraightImage image = drawInline(R"("size":50,"spans":["\n",{"text":"  ","background":
      {"type":"linear","stops":[[0,"red"],[0.5,"red"],[0.5,"blue"],[1,"blue"]]}}])")
                                  .image;
  EXPECT_EQ(pixelAt(image, 9, 100), kRed);
  EXPECT_EQ(pixelAt(image, 9, 104), kBlue);
}

TEST(InlinePixels, OnlyASpansOwnFillPaintsItsImage) {
  const StraightImage image = drawInline(R"("size":20,"fill":"lime",
      "spans":[{"src":"flag.png"},{"src":"flag.png","fill":"red"}])")
                                  .image;
  EXPECT_EQ(coveredBounds(image), (PixelRect{0, 1, 80, 21}));
  EXPECT_EQ(pixelAt(image, 20, 18), kBlue);
  EXPECT_EQ(pixelAt(image, 60, 18), kRed);
}

TEST(InlinePixels, StayUprightWhenYPointsUp) {
  const std::string text = R"("draw":[{"type":"text","size":20,"height":40,"decoration":"underline",
      "background":{"fill":{"type":"linear","stops":[[0,"gold"],[1,"teal"]]},"radius":[9,0,0,0]},
      "spans":["gap",{"src":"flag.png"}]}]})";
  const std::string head = R"({"width":90,"height":40,)";
  EXPECT_LE(differenceOf(render(head + text, flagFile()).image,
                         render(head + R"("yAxis":"up",)" + text, flagFile()).image)
                .largest,
            1);
}

TEST(InlinePixels, AnImageMayBeATextureThatIsWrittenLater) {
  const RenderedFrame frame = render(R"({"width":20,"height":30,"textures":{
      "label":{"width":20,"height":30,"scene":{"type":"text","size":20,"spans":[{"src":"texture:dot"}]}},
      "dot":{"width":20,"height":20,"background":"red","draw":[]}},
      "scene":{"type":"image","src":"texture:label"}})");
  EXPECT_EQ(pixelAt(frame.image, 10, 10), kRed);
}

TEST(InlinePixels, AnImagesErrorsAndWarningsPointAtItsSpan) {
  const Error error = refusalOf(
      R"({"width":9,"height":9,"scene":{"type":"text","spans":["a",{"src":"absent.png"}]}})");
  EXPECT_EQ(error.code, ErrorCode::AssetNotFound);
  EXPECT_EQ(error.pointer, "/scene/spans/1/src");
  const RenderedFrame soft = drawInline(R"("spans":["a",{"src":"flag.png","height":60}])");
  ASSERT_EQ(soft.warnings.size(), 1);
  EXPECT_EQ(soft.warnings[0].code, WarningCode::ImageEnlarged);
  EXPECT_EQ(soft.warnings[0].pointer, "/draw/0/spans/1");
}

}  // namespace
}  // namespace offstage
