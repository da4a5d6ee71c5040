#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <vector>

#include "renderer/image/bitmap.hpp"
#include "renderer/path/scan/samples.hpp"
#include "renderer/support/room.hpp"

namespace offstage::renderer {

// Makes it zeros of this size, in the memory that it has.
inline void clearMask(Mask& mask, PixelSize size) {
  mask.width = size.width;
  mask.height = size.height;
  mask.bytes.assign(size.area(), 0);
}

// A figure's coverage in blocks. Pixels are kept only for those that are partly covered.
class BlockCoverage {
 public:
  struct Block {
    [[gnu::always_inline]] static Block of(const uint8_t* pixels, size_t stride, int x, int y) {
      static_assert(std::endian::native == std::endian::little);
      const auto rowAt = [&](size_t i) {
        uint32_t bytes = 0;
        std::memcpy(&bytes, pixels + i * stride, kBlockSide);
        return uint64_t{bytes};
      };
      return {{rowAt(0) | rowAt(1) << 32, rowAt(2) | rowAt(3) << 32}, x, y};
    }

    bool isInked() const { return (levels[0] | levels[1]) != 0; }
    bool isFull() const { return (levels[0] & levels[1]) == ~uint64_t{0}; }
    void paint(uint8_t* pixels, size_t stride) const {
      const auto* bytes = reinterpret_cast<const uint8_t*>(levels.data());
#pragma GCC unroll 4
      for (size_t y = 0; y < kBlockSide; ++y) {
        std::memcpy(pixels + y * stride, bytes + y * kBlockSide, kBlockSide);
      }
    }

    std::array<uint64_t, 2> levels;  // Its pixels, row by row.
    int column;
    int row;
  };
  // A bit for each of 64 blocks in a row.
  struct Word {
    uint64_t inked = 0;
    uint64_t full = 0;
  };
  static constexpr int kWordBits = 64;

  void reset(PixelSize size);
  // Adds `blockAt(i)` for each i up to `count`. No block is added twice, and those that are partly
  // covered come row by row.
  template <typename BlockAt>
  [[gnu::always_inline]] void add(size_t count, BlockAt&& blockAt) {
    Block* next = withRoomFor(partialCount_ + count, partial_) + partialCount_;
    Word* const words = words_.data();
    const size_t wordsInRow = wordsInRow_;
    uint64_t anyFull = 0;
    for (size_t i = 0; i < count; ++i) {
      const Block block = blockAt(i);
      const uint64_t inked = block.isInked() ? 1 : 0;
      const uint64_t full = block.isFull() ? 1 : 0;
      const size_t column = block.column;
      Word& word = words[block.row * wordsInRow + column / kWordBits];
      word.inked |= inked << column % kWordBits;
      word.full |= full << column % kWordBits;
      next->levels = {block.levels[0], block.levels[1]};
      next->column = block.column;
      next->row = block.row;
      next += inked - full;
      anyFull |= full;
    }
    anyFull_ = anyFull_ || anyFull != 0;
    partialCount_ = next - partial_.data();
  }
  // Equal blocks, from `first` up to the column `end`.
  void addRun(const Block& first, int end);

  int columns() const { return columns_; }
  int rows() const { return rows_; }
  int wordsInRow() const { return wordsInRow_; }
  const Word* wordsOf(int row) const { return &words_[static_cast<size_t>(row) * wordsInRow_]; }
  std::span<const Block> partial() const { return {partial_.data(), partialCount_}; }

  // Paints the full ones among some blocks. The first of those goes to `pixels`.
  void paintFull(const PixelRect& blocks, uint8_t* pixels, size_t stride) const;
  // Makes `mask` the pixels of `area`, which lies within the blocks.
  void paint(const PixelRect& area, Mask& mask) const;

 private:
  int columns_ = 0;
  int rows_ = 0;
  int wordsInRow_ = 0;
  std::vector<Word> words_;
  std::vector<Block> partial_;  // It only grows.
  size_t partialCount_ = 0;
  bool anyFull_ = false;
};

}  // namespace offstage::renderer
