#include "renderer/compare/ssim.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "protocol/base/assert.hpp"

namespace offstage::renderer {
namespace {

constexpr int kSsimBlock = 64;
constexpr int kSsimWindow = 11;

bool isChanged(uint8_t mark) {
  return Mark{mark} == Mark::Tolerated || Mark{mark} == Mark::Different;
}

int lumaOn(int paper, const uint8_t* pixel) {
  const int luma = (77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2] + 128) >> 8;
  return (luma * pixel[3] + paper * (255 - pixel[3]) + 127) / 255;
}

// Sums of x, y, x² + y² and xy, for two lumas x and y. Those of a block fit in 32 bits.
using Moments = std::array<int32_t, 4>;

double ssimOf(const Moments& sums, double count) {
  constexpr double kMeanFloor = 0.01 * 255 * 0.01 * 255;
  constexpr double kVarianceFloor = 0.03 * 255 * 0.03 * 255;
  const double share = 1 / count;
  const double x = sums[0] * share;
  const double y = sums[1] * share;
  const double variances = sums[2] * share - (x * x + y * y);
  const double covariance = sums[3] * share - x * y;
  return (2 * x * y + kMeanFloor) * (2 * covariance + kVarianceFloor) /
         ((x * x + y * y + kMeanFloor) * (variances + kVarianceFloor));
}

class BlockSsim {
 public:
  BlockSsim(const StraightImage& expected, const StraightImage& actual, const Mask& marks)
      : expected_(expected),
        actual_(actual),
        marks_(marks),
        window_{std::min(kSsimWindow, marks.width), std::min(kSsimWindow, marks.height)} {}

  double meanOf(const PixelRect& block) {
    const PixelRect read = block.inflated(kSsimWindow / 2).intersected(marks_.bounds());
    if (!hasChange(read)) return 1;
    const bool opaque = sumUp(read, 255);
    const double onWhite = meanOfWindows(sizeOf(read));
    if (opaque) return onWhite;
    sumUp(read, 0);
    return std::min(onWhite, meanOfWindows(sizeOf(read)));
  }

 private:
  bool hasChange(const PixelRect& read) const {
    for (int y = read.top; y < read.bottom; ++y) {
      if (std::any_of(marks_.at(read.left, y), marks_.at(read.right, y), isChanged)) return true;
    }
    return false;
  }

  Moments& sumsTo(int x, int y) { return sums_[y * kStride + x]; }

  // Makes a table of the sums from the top left corner. Returns whether all is opaque.
  bool sumUp(const PixelRect& read, int paper) {
    int alphas = 255;
    for (int y = 0; y < read.height(); ++y) {
      const uint8_t* first = expected_.at(read.left, read.top + y);
      const uint8_t* second = actual_.at(read.left, read.top + y);
      const uint8_t* marks = marks_.at(read.left, read.top + y);
      Moments row{};
      for (int x = 0; x < read.width(); ++x, first += 4, second += 4) {
        const int one = lumaOn(paper, first);
        const int other = isChanged(marks[x]) ? lumaOn(paper, second) : one;
        alphas &= first[3] & second[3];
        row = {row[0] + one, row[1] + other, row[2] + one * one + other * other,
               row[3] + one * other};
        for (size_t i = 0; i < row.size(); ++i) {
          sumsTo(x + 1, y + 1)[i] = sumsTo(x + 1, y)[i] + row[i];
        }
      }
    }
    return alphas == 255;
  }

  double meanOfWindows(PixelSize read) {
    const auto [width, height] = window_;
    const PixelSize windows{read.width - width + 1, read.height - height + 1};
    double total = 0;
    for (int y = 0; y < windows.height; ++y) {
      for (int x = 0; x < windows.width; ++x) {
        Moments inside{};
        for (size_t i = 0; i < inside.size(); ++i) {
          inside[i] = sumsTo(x + width, y + height)[i] - sumsTo(x, y + height)[i] -
                      sumsTo(x + width, y)[i] + sumsTo(x, y)[i];
        }
        total += ssimOf(inside, width * height);
      }
    }
    return total / windows.area();
  }

  static constexpr int kStride = kSsimBlock + kSsimWindow;

  const StraightImage& expected_;
  const StraightImage& actual_;
  const Mask& marks_;
  PixelSize window_;
  std::vector<Moments> sums_ = std::vector<Moments>(kStride * kStride);
};

}  // namespace

Similarity worstBlock(const StraightImage& expected, const StraightImage& actual,
                      const Mask& marks) {
  OFFSTAGE_ASSERT(expected.size() == marks.size() && actual.size() == marks.size());
  BlockSsim ssim(expected, actual, marks);
  const int width = std::min(kSsimBlock, marks.width);
  const int height = std::min(kSsimBlock, marks.height);
  Similarity worst{1, {0, 0, width, height}};
  for (int y = 0; y < marks.height; y += kSsimBlock) {
    for (int x = 0; x < marks.width; x += kSsimBlock) {
      // The last block of a row or column overlaps the one before. A sliver would be too noisy.
      const auto block = PixelRect::fromSize(std::min(x, marks.width - width),
                                             std::min(y, marks.height - height), width, height);
      if (const double mean = ssim.meanOf(block); mean < worst.ssim) worst = {mean, block};
    }
  }
  return worst;
}

}  // namespace offstage::renderer
