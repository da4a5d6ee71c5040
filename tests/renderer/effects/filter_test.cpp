#include <fmt/core.h>
#include <gmock/gmock.h>

#include "protocol/filters/filter_text.hpp"
#include "renderer/effects/filter_passes.hpp"
#include "renderer/image/ops/copy_area.hpp"
#include "tests/harness/random_documents.hpp"
#include "tests/renderer/references.hpp"

namespace offstage {
namespace {

constexpr std::string_view kFilteredPhoto = R"("type":"image","src":"photo.png")";

RenderedFrame filtered(std::string_view members, std::string_view filter) {
  return renderScene({150, 110}, fmt::format(R"({{{},"filter":"{}"}})", members, filter),
                     RandomDocuments::files());
}

Rgba filteredColor(std::string_view color, std::string_view filter, std::string_view more = "") {
  const std::string rect =
      fmt::format(R"("type":"rect","width":4,"height":4,"fill":"{}"{})", color, more);
  return pixelAt(filtered(rect, filter).image, 1, 1);
}

std::vector<int> matricesOf(std::string_view filter) {
  std::vector<int> counts;
  for (const FilterPass& pass : passesOf(parseFilter(filter), Edges::Fade)) {
    const auto* colors = std::get_if<ColorPass>(&pass);
    counts.push_back(colors != nullptr ? colors->filter.count : -1);
  }
  return counts;
}

TEST(Filters, FuseUnlessAColourWouldBeClampedBetweenThem) {
  using testing::ElementsAre;
  EXPECT_THAT(matricesOf("grayscale(1) opacity(0.5) invert(1) brightness(0.8) contrast(2)"),
              ElementsAre(1));
  EXPECT_THAT(matricesOf("brightness(0.5) brightness(2) sepia(1)"), ElementsAre(1));
  EXPECT_THAT(matricesOf("brightness(2) brightness(0.5)"), ElementsAre(2));
  EXPECT_THAT(matricesOf("sepia(1) sepia(1) sepia(1) sepia(1) blur(1px) blur(2px)"),
              ElementsAre(3, 1, -1));
  EXPECT_THAT(matricesOf("hue-rotate(1turn) blur(0) saturate(1) opacity(1)"), ElementsAre());
  EXPECT_EQ(filteredColor("#c04000", "brightness(2) brightness(0.5)"), (Rgba{128, 64, 0, 255}));
}

TEST(Filters, DuotoneMapsLuminanceOntoTwoColours) {
  EXPECT_EQ(filteredColor("black", "duotone(navy, gold)"), (Rgba{0, 0, 128, 255}));
  EXPECT_EQ(filteredColor("white", "duotone(navy, gold)"), (Rgba{255, 215, 0, 255}));
  EXPECT_EQ(filteredColor("lime", "duotone(blue, red)"), (Rgba{182, 0, 73, 255}));
}

TEST(Filters, ComeBeforeTintAndOpacity) {
  for (const char* layer : {"false", "true"}) {
    EXPECT_EQ(filteredColor("black", "invert(1)",
                            fmt::format(R"(,"tint":"red","opacity":0.6,"layer":{})", layer)),
              (Rgba{255, 0, 0, 153}));
  }
}

TEST(Filters, OfColoursTakeNoPassOnALoneDrawable) {
  for (const std::string_view drawable :
       {kFilteredPhoto, std::string_view(R"("type":"text","text":"Ab","fill":"red")"),
        std::string_view(R"("type":"ellipse","width":50,"height":40,"stroke":"red",
            "fill":{"type":"conic","stops":[[0,"red"],[1,"#00f8"]]})")}) {
    EXPECT_EQ(filtered(drawable, "sepia(1) contrast(1.5) hue-rotate(30deg)").stats.passes, 1);
  }
  EXPECT_EQ(filtered(R"("children":[{"type":"image","src":"disc.png"}])", "sepia(1) contrast(2)")
                .stats.passes,
            2);
}

TEST(Filters, EqualOnesShareADrawCall) {
  const auto callsOf = [](std::string_view type, std::string_view second) {
    return renderList(
               {60, 30},
               fmt::format(R"--({{{0},"filter":"sepia(1)"}},{{{0},"x":30,"filter":"{1}"}})--", type,
                           second),
               RandomDocuments::files())
        .stats.drawCalls;
  };
  EXPECT_EQ(callsOf(R"("type":"image","src":"disc.png")", "sepia(1)"), 1);
  EXPECT_EQ(callsOf(R"("type":"image","src":"disc.png")", "invert(1)"), 2);
  EXPECT_EQ(callsOf(R"("type":"rect","width":9,"height":9,"fill":"red")", "invert(1)"), 1);
}

// A layer rounds to 8 bits before the filter, and the filter may double that error.
TEST(Filters, OnALoneDrawableGiveThePixelsOfALayer) {
  int direct = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    const std::string content = RandomDocuments(seed).content();
    if (content.find("backdropBlur") != std::string::npos) continue;
    const std::string_view filter =
        std::array{"invert(0.8) grayscale(0.5)", "duotone(navy, gold) opacity(0.5)"}[seed % 2];
    SCOPED_TRACE(content);
    const RenderedFrame lone = filtered(content, filter);
    const RenderedFrame layer = filtered(content + R"(,"layer":true)", filter);
    expectClose(lone.image, layer.image, {3});
    direct += lone.stats.passes < layer.stats.passes ? 1 : 0;
  }
  EXPECT_GT(direct, 25);
}

TEST(Filters, ClampWhatShowsThroughAStrokeAsOneColour) {
  // Half red over blue is #800080, which the filter takes to magenta.
  EXPECT_LE(distance(filteredColor("blue", "brightness(2)", R"(,"stroke":"#f008","strokeWidth":4)"),
                     {255, 0, 238, 255}),
            1);
}

TEST(Filters, BlurAndDropShadowAreThoseOfALayer) {
  const std::string disc = R"("type":"image","src":"disc.png","x":40,"y":30)";
  EXPECT_EQ(
      filtered(disc, "blur(2px) drop-shadow(5px 6px 3px red)").image,
      filtered(disc + R"(,"layer":{"blur":4,"shadow":{"x":5,"y":6,"blur":6,"color":"red"}})", "")
          .image);
}

TEST(Filters, BeforeAWideBlurActOnEachPixelAndNotOnTheirMean) {
  for (const char* colors : {"invert(1) grayscale(0.5)", "contrast(5)"}) {
    const std::string pane = fmt::format(R"({},"layer":{{"edges":"clamp"}})", kFilteredPhoto);
    const StraightImage expected = gaussianOf(filtered(kFilteredPhoto, colors).image, 7);
    const std::string filter = fmt::format("{} blur(7px)", colors);
    expectClose(filtered(pane, filter).image, expected, {4});
    const PixelRect inside{24, 24, 126, 86};
    expectClose(copyOfArea(filtered(kFilteredPhoto, filter).image, inside),
                copyOfArea(expected, inside), {4});
  }
}

TEST(Filters, OnAPaneFilterItsBackdropAndNotItsChildren) {
  const RenderedFrame frame = render(R"--({"width":30,"height":10,"background":"red","scene":
      {"type":"backdropBlur","width":20,"height":10,"filter":"invert(1)","children":[
        {"type":"rect","width":10,"height":10,"fill":"blue"}]}})--");
  EXPECT_EQ(pixelAt(frame.image, 5, 5), kBlue);
  EXPECT_EQ(pixelAt(frame.image, 15, 5), (Rgba{0, 255, 255, 255}));
  EXPECT_EQ(pixelAt(frame.image, 25, 5), kRed);
}

TEST(Filters, OnAPaneGiveWhatTheyDoOnThePictureUnderIt) {
  const std::string disc = R"("type":"image","src":"disc.png","x":50,"y":35)";
  for (const char* filter : {"sepia(1) blur(4px) invert(1) blur(1px)",
                             "blur(4px) drop-shadow(9px 5px 2px blue) contrast(1.5)"}) {
    const RenderedFrame pane = renderList(
        {150, 110},
        fmt::format(R"({{{}}},{{"type":"backdropBlur","width":150,"height":110,"filter":"{}"}})",
                    disc, filter),
        RandomDocuments::files());
    expectClose(pane.image, filtered(disc, filter).image, {5});
  }
}

TEST(Filters, CoverAMeshAndAPlane) {
  for (const char* drawable :
       {R"("type":"mesh","positions":[-1,-1,0,1,-1,0,0,1,0],"fill":"red")",
        R"("type":"rect","width":9,"height":9,"fill":"red","transform3d":{"rotation":[0,20,0]})"}) {
    const Rgba color = pixelAt(filtered(drawable, "duotone(blue, blue)").image, 75, 55);
    EXPECT_EQ(color, kBlue) << drawable;
  }
}

TEST(Filters, AreChargedAndBlamed) {
  const Error wide = refusalOf(R"--({"width":9,"height":9,"draw":[
      {"type":"rect","width":9,"height":9,"fill":"red","filter":"blur(1e6px)"}]})--");
  EXPECT_EQ(wide.code, ErrorCode::LimitExceeded);
  EXPECT_EQ(wide.pointer, "/draw/0/filter");
  std::string filter;
  for (int i = 0; i < 8; ++i) filter += "blur(1px) sepia(1) ";
  const Error heavy = refusalOf(fmt::format(R"({{"width":4000,"height":4000,"draw":[
      {{"type":"rect","width":4000,"height":4000,"fill":"red","filter":"{}"}}]}})",
                                            filter));
  EXPECT_EQ(heavy.limit, Limit::Work);
}

}  // namespace
}  // namespace offstage
