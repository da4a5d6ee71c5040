#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

// Bilinear filtering keeps an image's total alpha, so any ink that the geometry cut off would show.
TEST(TurnedSprites, LoseNoInkWhetherRoundOrLong) {
  const auto lozenge = [](int width, int height) {
    return imageOf({width, height}, [=](int x, int y) {
      const double out = std::abs((x + 0.5) / width - 0.4) + std::abs((y + 0.5) / height - 0.5);
      return out < 0.38 ? kOpaqueWhite : Rgba{};
    });
  };
  for (const StraightImage& sprite : {lozenge(30, 30), lozenge(150, 12)}) {
    for (int degrees = 7; degrees < 360; degrees += 23) {
      const std::string list = fmt::format(
          R"({{"type":"image","src":"s","x":90.3,"y":89.6,"anchor":[0.5,0.5],"rotation":{}}})",
          degrees);
      EXPECT_NEAR(coveredArea(renderList({180, 180}, list, {{"s", pngOf(sprite)}}).image),
                  coveredArea(sprite), 2)
          << sprite.width << " at " << degrees;
    }
  }
}

}  // namespace
}  // namespace offstage
