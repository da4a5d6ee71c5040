#pragma once

#include <array>
#include <cstdio>
#include <vector>

// This needs <cstdio> first.
#include <jpeglib.h>

#include "protocol/base/geometry.hpp"

namespace offstage::renderer {

// One component's coefficients, held in libjpeg's place while it reads a file of several scans.
// libjpeg keeps 128 bytes for each block. Outside the wanted blocks this keeps 10: the mean, and
// which of the others are not zero, which is all that a later scan needs to find its way.
class JpegCoefficients {
 public:
  // Both are in blocks.
  JpegCoefficients(PixelSize size, const PixelRect& wanted);

  // Lends whole rows of blocks until the next call, which takes back what `jpeg` has written.
  JBLOCKARRAY lend(const jpeg_decompress_struct& jpeg, int top, int rows, bool writable);

 private:
  struct Block {
    JBLOCK values;
  };
  // For each column of a block, a bit for each row.
  using NonZeros = std::array<uint8_t, DCTSIZE>;

  void takeBack();
  // The blocks of a row that are kept whole.
  std::pair<int, int> wantedIn(int y) const;
  Block* wantedRow(int y);

  PixelSize size_;
  PixelRect wanted_;
  std::vector<Block> wantedBlocks_;
  std::vector<JCOEF> means_;
  std::vector<NonZeros> nonZeros_;

  std::vector<Block> lent_;
  std::vector<JBLOCKROW> lentRows_;
  int lentTop_ = 0;
  bool writesMeans_ = false;
  bool writesOthers_ = false;
};

}  // namespace offstage::renderer
