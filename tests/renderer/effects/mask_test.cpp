#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/renderer/references.hpp"

namespace offstage {
namespace {

constexpr std::string_view kRedBar = R"("type":"rect","width":100,"height":10,"fill":"red")";
constexpr std::string_view kFadeRight =
    R"({"type":"linear","from":[0,0],"to":[100,0],"stops":[[0,"black"],[1,"transparent"]]})";

RenderedFrame masked(std::string_view members, std::string_view mask) {
  return renderScene({100, 10}, fmt::format(R"({{{},"mask":{}}})", members, mask));
}

TEST(Masks, MultiplyByAPaintsAlpha) {
  const RenderedFrame frame = masked(kRedBar, kFadeRight);
  for (int x = 0; x < 100; ++x) {
    EXPECT_NEAR(pixelAt(frame.image, x, 5).a, 255 * (1 - (x + 0.5) / 100), 1) << x;
  }
  EXPECT_EQ(pixelAt(frame.image, 50, 5).r, 255);
  EXPECT_EQ(frame.stats.passes, 2);
}

TEST(Masks, FadeASubtreeAsOne) {
  const std::string children =
      R"("children":[{"type":"rect","width":100,"height":10,"fill":"blue"},{)" +
      std::string(kRedBar) + "}]";
  const StraightImage expected = masked(kRedBar, kFadeRight).image;
  EXPECT_EQ(masked(children, kFadeRight).image, expected);
  const std::string list = fmt::format(
      R"({{"type":"pushLayer","mask":{}}},{{"type":"rect","width":50,"height":9,"fill":"blue"}},{{{}}})",
      kFadeRight, kRedBar);
  EXPECT_EQ(renderList({100, 10}, list).image, expected);
}

TEST(Masks, OfAGroupWithNoSizeSpanThePicture) {
  const std::string group = fmt::format(R"("children":[{{{}}}])", kRedBar);
  const char* down = R"({"type":"linear","stops":[[0,"black"],[1,"transparent"]]})";
  EXPECT_EQ(masked(group, down).image, masked(kRedBar, down).image);
}

TEST(Masks, KeepTheOneSideThatALineOrAGroupHas) {
  const char* across = R"--("linear-gradient(to right, black, transparent)")--";
  const std::string line = R"("type":"line","points":[0,0,40,0],"stroke":"red","strokeWidth":8)";
  const std::string group = fmt::format(R"("width":40,"children":[{{{}}}])", kRedBar);
  for (const std::string& members : {line, group}) {
    EXPECT_NEAR(pixelAt(masked(members, across).image, 30, 2).a, 255 * 9.5 / 40, 1) << members;
  }
}

TEST(Masks, TakeANodesAlphaOrLuminance) {
  const auto alphasIn = [](std::string_view mode) {
    const StraightImage image = masked(kRedBar, fmt::format(R"({{"mode":"{}","node":
        {{"type":"rect","width":10,"height":10,"fill":"lime","children":[
          {{"type":"rect","x":10,"width":10,"height":10,"fill":"#fff8"}}]}}}})",
                                                            mode))
                                    .image;
    return std::array{pixelAt(image, 5, 5).a, pixelAt(image, 15, 5).a, pixelAt(image, 25, 5).a};
  };
  EXPECT_THAT(alphasIn("alpha"), testing::ElementsAre(255, 136, 0));
  EXPECT_THAT(alphasIn("luminance"), testing::ElementsAre(182, 136, 0));
  EXPECT_EQ(coveredArea(masked(kRedBar, R"({"node":{}})").image), 0);
}

TEST(Masks, LayOutTheirNodeInTheBoxInADrawListToo) {
  const RenderedFrame frame = renderList({100, 10}, R"({"type":"rect","x":20,"width":60,"height":10,
      "fill":"red","mask":{"node":{"width":"50%","height":"100%","layout":{"justify":"end"},
        "children":[{"type":"rect","width":8,"height":4,"fill":"black"}]}}})");
  EXPECT_EQ(coveredBounds(frame.image), (PixelRect{42, 0, 50, 4}));
}

TEST(Masks, ComeAfterTheFilter) {
  const RenderedFrame frame =
      masked(std::string(kRedBar) + R"--(,"filter":"blur(2px) invert(1)")--",
             R"({"node":{"type":"rect","x":40,"width":9,"height":10,"fill":"black"}})");
  EXPECT_EQ(coveredBounds(frame.image), (PixelRect{40, 0, 49, 10}));
  EXPECT_EQ(pixelAt(frame.image, 40, 5).r, 0);
}

TEST(Masks, MixAPaneWithItsBackdropAndFadeItsChildren) {
  const RenderedFrame frame = render(R"--({"width":30,"height":10,"background":"black","scene":
      {"type":"backdropBlur","width":20,"height":10,"filter":"invert(1)","mask":"#0003","children":[
        {"type":"rect","x":20,"width":10,"height":10,"fill":"red"},
        {"type":"rect","x":20,"width":10,"height":10,"fill":"blue"}]}})--");
  EXPECT_EQ(pixelAt(frame.image, 5, 5), (Rgba{51, 51, 51, 255}));
  EXPECT_EQ(pixelAt(frame.image, 25, 5), (Rgba{0, 0, 51, 255}));
}

TEST(Masks, RefuseANodeIn3d) {
  const Error error = refusalOf(fmt::format(
      R"({{"width":9,"height":9,"draw":[{{{},"mask":{{"node":{{"transform3d":{{}}}}}}}}]}})",
      kRedBar));
  EXPECT_EQ(error.code, ErrorCode::InvalidValue);
  EXPECT_EQ(error.pointer, "/draw/0/mask");
}

}  // namespace
}  // namespace offstage
