#pragma once

#include <memory>

#include "protocol/base/geometry.hpp"
#include "renderer/image/codecs/deflate/deflate_block.hpp"

namespace offstage::renderer {

// A PNG's scanlines as literal pixels and copies. A token of either kind is an entry of one table
// for each channel, so that writing it takes no branch. A copy's last two are its length and its
// distance.
class PixelTokens {
 public:
  // The table has the literal bytes, then the lengths, the distance symbols, and one of no bits.
  static constexpr unsigned kFirstLength = 256;
  static constexpr unsigned kFirstDistance = 512;
  static constexpr unsigned kNothing = kFirstDistance + kDistanceSymbols;

  static constexpr unsigned entryOfLength(unsigned length) {
    return kFirstLength - kShortestCopy + length;
  }

  // With room for any rows of this size.
  PixelTokens(PixelSize size, int channels);

  int channels() const { return channels_; }
  bool hasRoomFor(PixelSize size) const { return roomFor(size) <= room_; }
  uint16_t* entries(int channel) const { return &memory_[channel * room_]; }
  // Of each copy's distance.
  uint16_t* extraBits() const { return entries(channels_); }

  // How much room deflate() may take.
  size_t mostBytes() const { return 7 * room_ + 1024; }
  // Writes one block, which ends on a whole byte and does not end the stream. Returns its size.
  size_t deflate(std::span<uint8_t> out) const;

  size_t count = 0;

 private:
  // A token for each pixel and each row, and a vector to spare.
  static size_t roomFor(PixelSize size) { return size.area() + size.height + 64; }

  int channels_;
  size_t room_;
  std::unique_ptr<uint16_t[]> memory_;  // NOLINT(modernize-avoid-c-arrays): left uninitialised.
};

}  // namespace offstage::renderer
