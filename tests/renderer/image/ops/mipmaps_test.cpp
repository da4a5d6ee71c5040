#include "renderer/image/ops/mipmaps.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "tests/namespaces.hpp"

namespace offstage {
namespace {

double decodedSrgb(double level) {
  return level <= 0.04045 * 255 ? level / 255 / 12.92
                                : std::pow((level / 255 + 0.055) / 1.055, 2.4);
}

double encodedSrgb(double light) {
  return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055);
}

// How much of pixel `part` of `parts` along a side is pixel `i` of `side`.
double shareOf(int i, int side, int part, int parts) {
  const double scale = 1.0 * parts / side;
  return std::max(0.0, std::min((i + 1) * scale, part + 1.0) - std::max(i * scale, 1.0 * part));
}

std::vector<double> areaMeans(const std::vector<double>& values, PixelSize from, PixelSize to) {
  std::vector<double> means(to.area());
  for (int i = 0; i < to.area(); ++i) {
    for (int j = 0; j < from.area(); ++j) {
      means[i] += values[j] * shareOf(j % from.width, from.width, i % to.width, to.width) *
                  shareOf(j / from.width, from.height, i / to.width, to.height);
    }
  }
  return means;
}

void expectAreaMeans(const StraightImage& image, const Mipmaps& mipmaps, int channel) {
  const bool isAlpha = channel == 3;
  std::vector<double> light;
  for (size_t at = channel; at < image.bytes.size(); at += 4) {
    light.push_back(isAlpha ? image.bytes[at] : decodedSrgb(image.bytes[at]));
  }
  PixelSize size = image.size();
  for (const StraightImage& level : mipmaps.levels) {
    ASSERT_EQ(level.size(), (PixelSize{std::max(size.width / 2, 1), std::max(size.height / 2, 1)}));
    light = areaMeans(light, size, level.size());
    size = level.size();
    for (size_t i = 0; i < light.size(); ++i) {
      // Half a level for rounding to 8 bits, and a little for the 16 bits before that.
      ASSERT_NEAR(level.bytes[4 * i + channel], isAlpha ? light[i] : encodedSrgb(light[i]), 0.6);
    }
  }
  EXPECT_EQ(size, (PixelSize{1, 1}));
}

TEST(Mipmaps, AreMeansOfAreasInLinearLight) {
  std::mt19937 random(1);
  for (const PixelSize size :
       {PixelSize{1, 1}, {2, 1}, {1, 7}, {16, 16}, {31, 15}, {45, 6}, {3, 38}}) {
    SCOPED_TRACE(testing::Message() << size.width << "x" << size.height);
    StraightImage image(size);
    // Green is dark, where sRGB is steepest.
    for (size_t at = 0; at < image.bytes.size(); ++at)
      image.bytes[at] = random() % (at % 4 == 1 ? 16 : 256);
    const Mipmaps mipmaps = makeMipmaps(image);
    for (int channel = 0; channel < 4; ++channel) expectAreaMeans(image, mipmaps, channel);
  }
}

TEST(Mipmaps, KeepAPlainColourExactly) {
  for (int level = 0; level < 256; ++level) {
    StraightImage image({23, 11});
    std::ranges::fill(image.bytes, level);
    ASSERT_THAT(makeMipmaps(image).levels.back().bytes, testing::Each(level));
  }
}

TEST(Mipmaps, PremultiplyingIsInLinearLight) {
  StraightImage image({256, 256});
  for (int alpha = 0; alpha < 256; ++alpha) {
    for (int level = 0; level < 256; ++level) {
      std::fill_n(image.at(level, alpha), 3, level);
      image.at(level, alpha)[3] = alpha;
    }
  }
  const StraightImage products = premultipliedInLinearLight(image);
  for (int alpha = 0; alpha < 256; ++alpha) {
    for (int level = 0; level < 256; ++level) {
      ASSERT_NEAR(products.at(level, alpha)[2], encodedSrgb(decodedSrgb(level) * alpha / 255), 0.6);
      ASSERT_EQ(products.at(level, alpha)[3], alpha);
    }
  }
}

}  // namespace
}  // namespace offstage
