#include "renderer/image/ops/alpha.hpp"

#include "tests/renderer/image/pictures.hpp"

namespace offstage {
namespace {

int nearestLevel(double level) { return static_cast<int>(std::lround(std::min(level, 255.0))); }

// Every level at every alpha. The odd width leaves a part of a block at the end.
template <typename Image>
Image everyPair(const std::function<int(int level, int alpha)>& convert) {
  return picture<Image>({257, 257}, [&](int x, int y) {
    const int alpha = y < 256 ? y : 7;
    return Levels{convert(x % 256, alpha), convert(255 - x % 256, alpha), convert(9, alpha), alpha};
  });
}

int unchanged(int level, int /*alpha*/) { return level; }

TEST(Alpha, PremultiplyingRoundsToNearest) {
  const auto exact = [](int level, int alpha) { return nearestLevel(level * alpha / 255.0); };
  EXPECT_TRUE(premultiply(everyPair<StraightImage>(unchanged)) ==
              everyPair<PremultipliedImage>(exact));
}

TEST(Alpha, UnpremultiplyingRoundsToNearestAndSaturates) {
  const auto exact = [](int level, int alpha) {
    return alpha == 0 ? 0 : nearestLevel(level * 255.0 / alpha);
  };
  EXPECT_TRUE(unpremultiply(everyPair<PremultipliedImage>(unchanged)) ==
              everyPair<StraightImage>(exact));
}

TEST(Alpha, FlatHalfWhiteIsWhite) {
  const auto frame = flatPicture<PremultipliedImage>({100, 3}, {128, 128, 128, 128});
  EXPECT_EQ(distanceFromColor(unpremultiply(frame), {255, 255, 255, 128}), 0);
}

}  // namespace
}  // namespace offstage
