#include "renderer/image/codecs/jpeg/jpeg_coefficients.hpp"

#include <algorithm>
#include <cstring>

#include "protocol/base/assert.hpp"

namespace offstage::renderer {
namespace {

using CoefficientRow = JCOEF __attribute__((vector_size(DCTSIZE * sizeof(JCOEF))));
using ColumnBits = uint8_t __attribute__((vector_size(DCTSIZE)));

// Each coefficient that was not zero gets some value that is not, which is all that libjpeg tests.
void spreadNonZeros(const uint8_t* nonZeros, JCOEF* block) {
  ColumnBits bits;
  std::memcpy(&bits, nonZeros, sizeof bits);
  const auto columns = __builtin_convertvector(bits, CoefficientRow);
  for (int y = 0; y < DCTSIZE; ++y, block += DCTSIZE) {
    const CoefficientRow row = columns & static_cast<JCOEF>(1 << y);
    std::memcpy(block, &row, sizeof row);
  }
}

void gatherNonZeros(const JCOEF* block, uint8_t* nonZeros) {
  CoefficientRow columns{};
  for (int y = 0; y < DCTSIZE; ++y, block += DCTSIZE) {
    CoefficientRow row;
    std::memcpy(&row, block, sizeof row);
    columns |= (row != 0) & static_cast<JCOEF>(1 << y);
  }
  const auto bits = __builtin_convertvector(columns, ColumnBits);
  std::memcpy(nonZeros, &bits, sizeof bits);
}

}  // namespace

JpegCoefficients::JpegCoefficients(PixelSize size, const PixelRect& wanted)
    : size_(size),
      wanted_(wanted.intersected({0, 0, size.width, size.height})),
      wantedBlocks_(static_cast<size_t>(wanted_.area())),
      means_(size.area()),
      nonZeros_(size.area()) {}

std::pair<int, int> JpegCoefficients::wantedIn(int y) const {
  if (wanted_.empty() || y < wanted_.top || y >= wanted_.bottom) return {0, 0};
  return {wanted_.left, wanted_.right};
}

JpegCoefficients::Block* JpegCoefficients::wantedRow(int y) {
  return &wantedBlocks_[static_cast<size_t>(y - wanted_.top) * wanted_.width()];
}

JBLOCKARRAY JpegCoefficients::lend(const jpeg_decompress_struct& jpeg, int top, int rows,
                                   bool writable) {
  OFFSTAGE_ASSERT(top >= 0 && rows > 0 && top + rows <= size_.height);
  // To smooth the second row of units, libjpeg-turbo 2.1 reads one more than it asks for.
  if (top == 0 && !writable) rows = std::min(rows + MAX_SAMP_FACTOR, size_.height);
  takeBack();
  writesMeans_ = writable && (!jpeg.progressive_mode || jpeg.Ss == 0);
  writesOthers_ = writable && (!jpeg.progressive_mode || jpeg.Ss > 0);
  lentTop_ = top;
  lent_.resize(static_cast<size_t>(rows) * size_.width);
  lentRows_.clear();
  for (int y = top; y < top + rows; ++y) {
    Block* row = &lent_[static_cast<size_t>(y - top) * size_.width];
    lentRows_.push_back(&row->values);
    const size_t first = static_cast<size_t>(y) * size_.width;
    if (!writable) std::fill_n(row, size_.width, Block{});
    for (int x = 0; x < size_.width; ++x) {
      if (writesOthers_) spreadNonZeros(nonZeros_[first + x].data(), row[x].values);
      row[x].values[0] = means_[first + x];
    }
    if (const auto [left, right] = wantedIn(y); left < right) {
      std::copy_n(wantedRow(y), right - left, row + left);
    }
  }
  return lentRows_.data();
}

void JpegCoefficients::takeBack() {
  if (!writesMeans_ && !writesOthers_) return;
  for (int y = lentTop_; y < lentTop_ + std::ssize(lentRows_); ++y) {
    const Block* row = &lent_[static_cast<size_t>(y - lentTop_) * size_.width];
    const size_t first = static_cast<size_t>(y) * size_.width;
    for (int x = 0; x < size_.width; ++x) {
      if (writesMeans_) means_[first + x] = row[x].values[0];
      if (writesOthers_) gatherNonZeros(row[x].values, nonZeros_[first + x].data());
    }
    if (const auto [left, right] = wantedIn(y); left < right) {
      std::copy(row + left, row + right, wantedRow(y));
    }
  }
}

}  // namespace offstage::renderer
