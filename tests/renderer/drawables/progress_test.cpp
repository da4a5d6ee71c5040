#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

Files whiteFile() { return {{"white.png", flatPng({12, 12}, kOpaqueWhite)}}; }

StraightImage progressOf(const std::string& progress, const char* yAxis) {
  return render(fmt::format(R"({{"width":40,"height":20,"yAxis":"{}","scene":{{"type":"image",
      "src":"white.png","width":40,"height":20,"progress":{{{}}}}}}})",
                            yAxis, progress),
                whiteFile())
      .image;
}

TEST(ImageProgress, StartsWhereItIsTold) {
  const std::pair<const char*, PixelRect> cases[] = {
      {R"("type":"bar")", {0, 0, 10, 20}},
      {R"("reverse":true)", {30, 0, 40, 20}},
      {R"("from":"top")", {0, 0, 40, 5}},
      {R"("from":"bottom")", {0, 15, 40, 20}},
      {R"("type":"radial")", {20, 0, 40, 10}},
      {R"("type":"radial","reverse":true)", {0, 0, 20, 10}},
      {R"("type":"radial","from":"right")", {20, 10, 40, 20}}};
  for (const char* yAxis : {"down", "up"}) {
    for (const auto& [members, bounds] : cases) {
      const auto image = progressOf(std::string(R"("value":0.25,)") + members, yAxis);
      EXPECT_EQ(coveredBounds(image), bounds) << members << yAxis;
      EXPECT_NEAR(coveredArea(image), 200, 0.5) << members << yAxis;
    }
  }
}

TEST(ImageProgress, IsAntiAliased) {
  EXPECT_NEAR(pixelAt(progressOf(R"("value":0.2625)", "down"), 10, 5).a, 128, 1);
  // Thirty degrees of the unit square: a triangle of height 1/2 and base tan(30)/2.
  EXPECT_NEAR(coveredArea(progressOf(R"("type":"radial","value":0.083333)", "down")),
              800 * std::tan(radians(30)) / 8, 0.5);
  EXPECT_EQ(coveredArea(progressOf(R"("type":"radial","value":0)", "down")), 0);
  EXPECT_EQ(coveredArea(progressOf(R"("type":"radial","value":1)", "down")), 800);
}

TEST(ImageProgress, ShapesAStencil) {
  const auto frame = renderScene({40, 20}, R"({"clip":{"stencil":{"type":"image","src":"white.png",
      "slice":2,"width":40,"height":20,"progress":{"value":0.5}}},
      "children":[{"type":"rect","width":40,"height":20,"fill":"red"}]})",
                                 whiteFile());
  EXPECT_EQ(coveredArea(frame.image), 400);
}

}  // namespace
}  // namespace offstage
