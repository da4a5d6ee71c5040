// Draw lists whose results follow from the rules of Render2D in Flax 1.12. Each bound on draw calls
// is the number that the engine makes.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

constexpr const char* kDefaultProjection = R"("width":200,"height":200)";
constexpr const char* kSameAsMatrix =
    R"("viewProjection":[0.01,0,0,0, 0,-0.01,0,0, 0,0,1,0, -1,1,0,1])";

RenderedFrame renderBetween(const char* begin, const std::string& calls, const Files& files = {}) {
  return renderList({200, 200}, fmt::format(R"({{"type":"list",{},"draw":[{}]}})", begin, calls),
                    files);
}

std::string fillAt(int x, const char* color) {
  return fmt::format(R"({{"type":"rect","x":{},"width":20,"height":20,"fill":"{}"}})", x, color);
}

TEST(Flax, TheLatestTransformActsFirstAndTintsMultiply) {
  for (const bool inherit : {true, false}) {
    const auto frame = renderBetween(kDefaultProjection, fmt::format(R"~(
        {{"type":"pushTransform","x":100,"y":50}}, {{"type":"pushTransform","scale":2}},
        {{"type":"pushTint","color":"rgb(50%,100%,100%)"}},
        {{"type":"pushTint","color":"rgba(50%,50%,100%,0.5)","inherit":{}}},
        {{"type":"rect","x":10,"y":10,"width":20,"height":20,"fill":"white"}})~",
                                                                     inherit));
    EXPECT_EQ(coveredBounds(frame.image), (PixelRect{120, 70, 160, 110}));
    EXPECT_LE(distance(pixelAt(frame.image, 140, 90), {inherit ? 64 : 128, 128, 255, 128}), 1);
    EXPECT_EQ(frame.stats.drawCalls, 1);
  }
}

TEST(Flax, OpaqueAndBlendedFillsShareACall) {
  const auto frame = renderBetween(kDefaultProjection,
                                   fmt::format("{},{},{},{}", fillAt(0, "red"), fillAt(10, "lime"),
                                               fillAt(20, "#0000ff80"), fillAt(30, "white")));
  EXPECT_EQ(pixelAt(frame.image, 15, 5), kLime);
  EXPECT_LE(distance(pixelAt(frame.image, 25, 5), {0, 127, 128, 255}), 1);
  EXPECT_EQ(pixelAt(frame.image, 35, 5), kOpaqueWhite);
  EXPECT_EQ(frame.stats.drawCalls, 1);
}

TEST(Flax, AClipDoesNotEndABatch) {
  const auto calls = [](int clipX) {
    return fmt::format(R"({},{{"type":"pushClip","x":{},"width":15,"height":20}},{},
                          {{"type":"popClip"}},{})",
                       fillAt(0, "red"), clipX, fillAt(10, "lime"), fillAt(40, "blue"));
  };
  for (const char* begin : {kDefaultProjection, kSameAsMatrix}) {
    const auto frame = renderBetween(begin, calls(0));
    EXPECT_EQ(pixelAt(frame.image, 14, 5), kLime);
    EXPECT_EQ(pixelAt(frame.image, 15, 5), kRed);
    EXPECT_EQ(pixelAt(frame.image, 45, 5), kBlue);
    EXPECT_EQ(frame.stats.drawCalls, 1) << begin;
  }
  const auto outside = renderBetween(kDefaultProjection, calls(300));
  EXPECT_EQ(pixelAt(outside.image, 14, 5), kRed);
  EXPECT_EQ(outside.stats.drawCalls, 1);
}

TEST(Flax, SamplingIsChosenForEachDraw) {
  const Files files{
      {"t.png", pngOf(imageOf({2, 1}, [](int x, int) { return Rgba{255 * x, 0, 0, 255}; }))}};
  const auto frame = renderBetween(kDefaultProjection, R"(
      {"type":"image","src":"t.png","width":20,"height":20},
      {"type":"image","src":"t.png","width":20,"height":20,"y":10,"sampling":"nearest"},
      {"type":"image","src":"t.png","width":20,"height":20,"y":20})",
                                   files);
  // The pixel's centre lies 0.45 of the way from one texel's centre to the next.
  EXPECT_NEAR(pixelAt(frame.image, 9, 5).r, 0.45 * 255, 1.5);
  EXPECT_EQ(pixelAt(frame.image, 9, 15).r, 0);
  EXPECT_NEAR(pixelAt(frame.image, 9, 25).r, 0.45 * 255, 1.5);
  EXPECT_LE(frame.stats.drawCalls, 3);
}

// Given a matrix, the engine slides the inner clip, and paints up to (150, 150).
TEST(Flax, ClipsIntersectUnderEitherProjection) {
  for (const char* begin : {kDefaultProjection, kSameAsMatrix}) {
    const auto frame = renderBetween(begin, R"(
        {"type":"pushClip","x":50,"y":50,"width":100,"height":100},
        {"type":"pushClip","width":100,"height":100},
        {"type":"rect","width":200,"height":200,"fill":"white"})");
    EXPECT_EQ(coveredBounds(frame.image), (PixelRect{50, 50, 100, 100})) << begin;
    EXPECT_EQ(coveredArea(frame.image), 50 * 50) << begin;
    EXPECT_EQ(frame.stats.drawCalls, 1) << begin;
  }
}

TEST(Flax, SnappingRoundsBothCornersOfARectDown) {
  const auto frame =
      renderBetween(R"("snap":true)",
                    R"({"type":"rect","x":10.9,"y":10.9,"width":5.2,"height":5.2,"fill":"red"})");
  EXPECT_EQ(coveredBounds(frame.image), (PixelRect{10, 10, 16, 16}));
  EXPECT_EQ(coveredArea(frame.image), 6 * 6);
}

// The engine's soft line lands half a pixel higher, and spreads over three rows.
TEST(Flax, ASnappedLineStaysCentredOnItsPoints) {
  const auto frame =
      renderBetween(R"("snap":true)", R"({"type":"line","points":[10,10,90,10],"stroke":"red"})");
  EXPECT_EQ(coveredBounds(frame.image), (PixelRect{10, 9, 90, 11}));
  EXPECT_NEAR(pixelAt(frame.image, 50, 9).a, 127.5, 1);
  EXPECT_NEAR(pixelAt(frame.image, 50, 10).a, 127.5, 1);
  EXPECT_EQ(frame.stats.drawCalls, 1);
}

}  // namespace
}  // namespace offstage
