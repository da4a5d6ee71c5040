#include <gtest/gtest.h>

#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

StraightImage drawText(const std::string& members) {
  return renderList({500, 500}, R"({"type":"text",)" + members + "}").image;
}

// Noto Sans has an ascent of 1.069 em and a cap height of 0.714 em.
TEST(TextPixels, SitOnTheBaselineOfTheFirstLine) {
  const PixelRect small = coveredBounds(drawText(R"("text":"H","size":100,"y":10)"));
  EXPECT_EQ(small.bottom, 117);
  EXPECT_EQ(small.top, 117 - 72);
  const PixelRect large = coveredBounds(drawText(R"("text":"H","size":400)"));
  EXPECT_EQ(large.bottom, 428);
  EXPECT_EQ(large.top, 428 - 286);
}

TEST(TextPixels, KeepTheirInkWhenRotatedOrScaled) {
  const double upright = coveredArea(drawText(R"("text":"Wave","size":60)"));
  EXPECT_NEAR(coveredArea(drawText(R"("text":"Wave","size":60,"x":200,"rotation":40)")), upright,
              upright / 100);
  EXPECT_NEAR(coveredArea(drawText(R"("text":"Wave","size":30,"scale":2)")), upright,
              upright / 100);
}

TEST(TextPixels, StrokeLiesUnderTheFill) {
  const auto plain = drawText(R"("text":"AVA","size":80,"x":20,"fill":"red")");
  const auto stroked =
      drawText(R"("text":"AVA","size":80,"x":20,"fill":"red","stroke":"blue","strokeWidth":12)");
  EXPECT_GT(coveredArea(stroked), 2 * coveredArea(plain));
  for (int y = 0; y < 120; ++y) {
    for (int x = 0; x < 200; ++x) {
      if (pixelAt(plain, x, y).a < 255) continue;
      ASSERT_EQ(pixelAt(stroked, x, y), kRed);
    }
  }
}

TEST(TextPixels, OverflowClipCutsAtTheBox) {
  const auto image =
      drawText(R"("text":"HHH HHH HHH","size":50,"width":130,"height":100,"overflow":"clip")");
  EXPECT_EQ(coveredBounds(image).bottom, 100);
}

TEST(TextPixels, FineDashesWithRoundCapsLookSolid) {
  const auto stroked = [](const std::string& dash) {
    return renderList({200, 200}, R"({"type":"text","text":"HW","x":50,"y":50,"size":30,
        "stroke":"red","strokeWidth":60,"cap":"round","join":"round","dash":)" +
                                      dash + "}")
        .image;
  };
  // The two edges may fall either side of one of a pixel's 16 lines of samples.
  EXPECT_LE(differenceOf(stroked("[0.0002,0.0002]"), stroked("[]")).largest, 17);
}

}  // namespace
}  // namespace offstage
