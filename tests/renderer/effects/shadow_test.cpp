#include <fmt/core.h>
#include <gtest/gtest.h>

#include <numbers>

#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

// A black rectangle under a Gaussian, which is the product of two blurred intervals.
StraightImage blurredRect(PixelSize size, const Rect& rect, double sigma) {
  const auto blurred = [&](double at, double from, double to) {
    const double k = 1 / (sigma * std::numbers::sqrt2);
    return (std::erf((to - at) * k) - std::erf((from - at) * k)) / 2;
  };
  return imageOf(size, [&](int x, int y) {
    const double cover =
        blurred(x + 0.5, rect.left, rect.right) * blurred(y + 0.5, rect.top, rect.bottom);
    return Rgba{0, 0, 0, static_cast<int>(std::lround(255 * cover))};
  });
}

TEST(Shadows, OfALargeBoxAreExact) {
  const auto image = renderList({420, 300}, R"({"type":"rect","x":-969.5,"y":30,"width":360,
      "height":240,"fill":"red","shadow":{"color":"black","blur":16,"x":1000}})")
                         .image;
  const auto expected = blurredRect({420, 300}, {30.5, 30, 390.5, 270}, 8);
  EXPECT_LE(differenceOf(image, expected).largest, 1);
}

// A rectangle takes the stretched mask; the same shape as a path takes the offscreen blur.
TEST(Shadows, AreAGaussianOfHalfTheBlur) {
  for (const double blur : {3.0, 10.0, 30.0}) {
    for (const char* shape :
         {R"("type":"rect","width":160,"height":20)", R"("type":"path","d":"M0 0h160v20H0Z")"}) {
      const auto image = renderList({300, 140}, fmt::format(R"({{{},"x":70,"y":-100,"fill":"red",
          "shadow":{{"color":"black","blur":{},"x":2.5,"y":160}}}})",
                                                            shape, blur))
                             .image;
      const auto expected = blurredRect({300, 140}, {72.5, 60, 232.5, 80}, blur / 2);
      EXPECT_LE(differenceOf(image, expected).largest, 6) << shape << " blur " << blur;
    }
  }
}

TEST(Shadows, OfRoundCornersMatchTheGeneralWay) {
  const std::string rest =
      R"("x":40,"y":40,"fill":"white","shadow":{"color":"black","blur":16,"y":9}})";
  const auto fast = renderList(
      {280, 220}, R"({"type":"rect","width":200,"height":130,"radius":[40,0,0,0],)" + rest);
  const auto general = renderList(
      {280, 220}, R"({"type":"path","d":"M40 0H200V130H0V40a40 40 0 0 1 40 -40",)" + rest);
  EXPECT_EQ(fast.stats.passes, 1);
  EXPECT_LT(differenceOf(fast.image, general.image).mean, 0.3);
}

TEST(Shadows, DoNotShowThroughAFadedShape) {
  const auto image = renderList({40, 40}, R"({"type":"rect","width":30,"height":30,"fill":"white",
      "opacity":0.5,"shadow":{"color":"black","x":5,"y":5}})")
                         .image;
  EXPECT_EQ(pixelAt(image, 20, 20), (Rgba{255, 255, 255, 128}));
  EXPECT_EQ(pixelAt(image, 33, 33), (Rgba{0, 0, 0, 128}));
}

}  // namespace
}  // namespace offstage
