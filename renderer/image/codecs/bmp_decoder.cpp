#include <fmt/core.h>

#include <array>
#include <bit>
#include <cstring>

#include "protocol/base/error.hpp"
#include "renderer/image/codecs/decoders.hpp"
#include "renderer/image/color/color_profile.hpp"

namespace offstage::renderer {
namespace {

[[noreturn]] void refuseDamagedBmp(std::string_view reason) {
  throw Error(ErrorCode::InvalidAsset, fmt::format("the BMP is damaged: {}", reason));
}

// Where a field lies in the header that follows the file's own.
struct BmpField {
  size_t at;
  size_t bytes = 4;
};

// The bits of a pixel that hold one channel.
class BmpChannel {
 public:
  BmpChannel() = default;
  explicit BmpChannel(uint32_t mask)
      : mask_(mask), shift_(mask == 0 ? 0 : std::countr_zero(mask)) {}

  bool exists() const { return mask_ != 0; }
  uint8_t of(uint32_t pixel, uint8_t absent) const {
    const uint64_t value = (pixel & mask_) >> shift_;
    const uint64_t largest = mask_ >> shift_;
    if (largest == 0) return absent;
    return largest == 255 ? value : (value * 255 + largest / 2) / largest;
  }

 private:
  uint32_t mask_ = 0;
  int shift_ = 0;
};

class BmpReader {
 public:
  explicit BmpReader(std::string_view file) : file_(file), headSize_(numberAt(kFileHead, 4)) {
    constexpr int64_t kLongestSide = 1 << 24;
    const bool isCore = headSize_ == kCoreHead;
    if (!isCore && (headSize_ < 16 || headSize_ > kHeadWithProfile)) {
      refuseDamagedBmp("its header has an unknown size");
    }
    const int64_t width = static_cast<int32_t>(field(isCore ? kCoreWidth : kWidth));
    const int64_t height = static_cast<int32_t>(field(isCore ? kCoreHeight : kHeight));
    if (width <= 0 || height == 0 || std::max(width, std::abs(height)) > kLongestSide) {
      refuseDamagedBmp("it has an impossible size");
    }
    size_ = {static_cast<int>(width), static_cast<int>(std::abs(height))};
    bottomUp_ = height > 0;
    bits_ = field(isCore ? kCoreBits : kBits);
    compression_ = field(kCompression);
    readChannels();
  }

  ImageHeader header() const {
    return {.storedSize = size_, .hasAlpha = channels_[3].exists() || isRunLength()};
  }

  StraightImage readImage(const PixelRect& area) {
    StraightImage image(sizeOf(area));
    if (bits_ <= 8) readPalette();
    isRunLength() ? readRuns(area, image) : readRows(area, image);
    constexpr uint32_t kEmbedded = 0x4d424544;  // "MBED".
    if (field(kColorSpace) == kEmbedded && kFileHead + field(kProfileStart) < file_.size()) {
      convertToSrgb(image, file_.substr(kFileHead + field(kProfileStart), field(kProfileSize)));
    }
    return image;
  }

 private:
  static constexpr size_t kFileHead = 14;
  static constexpr size_t kCoreHead = 12;
  static constexpr size_t kPlainHead = 40;
  static constexpr size_t kOs2Head = 64;
  static constexpr size_t kHeadWithProfile = 124;
  // The oldest header, the "core" one, has shorter fields.
  static constexpr BmpField kCoreWidth{4, 2};
  static constexpr BmpField kCoreHeight{6, 2};
  static constexpr BmpField kCoreBits{10, 2};
  static constexpr BmpField kWidth{4};
  static constexpr BmpField kHeight{8};
  static constexpr BmpField kBits{14, 2};
  static constexpr BmpField kCompression{16};
  static constexpr BmpField kPaletteSize{32};
  static constexpr BmpField kAlphaMask{52};
  static constexpr BmpField kColorSpace{56};
  static constexpr BmpField kProfileStart{112};
  static constexpr BmpField kProfileSize{116};
  enum Compression { Plain = 0, Runs8 = 1, Runs4 = 2, Masks = 3, MasksWithAlpha = 6 };

  uint32_t numberAt(size_t at, size_t bytes) const {
    if (at + bytes > file_.size()) refuseDamagedBmp("it is cut short");
    uint32_t value = 0;
    while (bytes-- > 0) value = value << 8 | static_cast<uint8_t>(file_[at + bytes]);
    return value;
  }
  // 0 if the header is too short to have it.
  uint32_t field(BmpField place) const {
    return place.at + place.bytes <= headSize_ ? numberAt(kFileHead + place.at, place.bytes) : 0;
  }

  bool isRunLength() const {
    return (compression_ == Runs8 && bits_ == 8) || (compression_ == Runs4 && bits_ == 4);
  }

  void readChannels() {
    const bool isPacked = bits_ == 16 || bits_ == 32;
    const bool hasMasks = (compression_ == Masks || compression_ == MasksWithAlpha) && isPacked;
    const bool isPlain =
        compression_ == Plain && bits_ <= 32 && (std::has_single_bit(bits_) || bits_ == 24);
    if (!hasMasks && !isPlain && !isRunLength()) {
      throw Error(ErrorCode::UnsupportedFormat,
                  fmt::format("the BMP has {} bits a pixel with compression {}, which is not read",
                              bits_, compression_));
    }
    const auto mask = [&](size_t index) { return numberAt(kFileHead + kPlainHead + 4 * index, 4); };
    std::array<uint32_t, 4> masks{0xff0000, 0xff00, 0xff};
    if (bits_ == 16) masks = {0x7c00, 0x3e0, 0x1f};
    if (hasMasks) masks = {mask(0), mask(1), mask(2)};
    if (isPacked && headSize_ != kOs2Head) masks[3] = field(kAlphaMask);
    if (compression_ == MasksWithAlpha) masks[3] = mask(3);
    std::ranges::transform(masks, channels_.begin(),
                           [](uint32_t bits) { return BmpChannel(bits); });
  }

  // An index past the file's table is black.
  void readPalette() {
    const size_t entry = headSize_ == kCoreHead ? 3 : 4;
    const size_t listed = field(kPaletteSize) == 0 ? palette_.size() : field(kPaletteSize);
    for (size_t i = 0, at = kFileHead + headSize_; i < palette_.size(); ++i, at += entry) {
      palette_[i] = colorOf(i < listed && at + entry <= pixelsStart() ? numberAt(at, 3) : 0);
    }
  }

  size_t pixelsStart() const { return numberAt(10, 4); }
  int fileRowOf(int y) const { return bottomUp_ ? size_.height - 1 - y : y; }

  std::array<uint8_t, 4> colorOf(uint32_t pixel) const {
    return {channels_[0].of(pixel, 0), channels_[1].of(pixel, 0), channels_[2].of(pixel, 0),
            channels_[3].of(pixel, 255)};
  }

  // Of pixels that are packed from `start` on, the highest bits first.
  uint32_t indexAt(size_t start, size_t x) const {
    const size_t bit = x * bits_;
    return numberAt(start + bit / 8, 1) >> (8 - bits_ - bit % 8) & ((1U << bits_) - 1);
  }

  void readRows(const PixelRect& area, StraightImage& image) const {
    const size_t stride = (size_t{bits_} * size_.width + 31) / 32 * 4;
    const size_t bytes = bits_ / 8;
    for (int y = area.top; y < area.bottom; ++y) {
      const size_t start = pixelsStart() + stride * fileRowOf(y);
      uint8_t* to = image.row(y - area.top);
      for (int x = area.left; x < area.right; ++x, to += 4) {
        const std::array<uint8_t, 4> color =
            bits_ <= 8 ? palette_[indexAt(start, x)] : colorOf(numberAt(start + bytes * x, bytes));
        std::memcpy(to, color.data(), color.size());
      }
    }
  }

  // Pixels that the runs skip stay transparent, as in browsers.
  void readRuns(const PixelRect& area, StraightImage& image) const {
    enum Escape { EndOfRow, EndOfImage, Move };
    int64_t x = 0;
    const auto put = [&](int y, uint32_t index) {
      if (x >= area.left && x < area.right && y >= area.top && y < area.bottom) {
        std::memcpy(image.at(static_cast<int>(x) - area.left, y - area.top), &palette_[index], 4);
      }
      ++x;
    };
    size_t at = pixelsStart();
    for (int row = 0; row < size_.height && (row + 1 < size_.height || x < size_.width);) {
      const size_t count = numberAt(at, 1);
      const size_t value = numberAt(at + 1, 1);
      at += 2;
      if (count > 0) {
        for (size_t i = 0; i < count; ++i) put(fileRowOf(row), indexAt(at - 1, i % (8 / bits_)));
      } else if (value == EndOfRow) {
        x = 0;
        ++row;
      } else if (value == EndOfImage) {
        return;
      } else if (value == Move) {
        x += numberAt(at++, 1);
        row += static_cast<int>(numberAt(at++, 1));
      } else {
        for (size_t i = 0; i < value; ++i) put(fileRowOf(row), indexAt(at, i));
        at += (value * bits_ + 15) / 16 * 2;
      }
    }
  }

  std::string_view file_;
  size_t headSize_;
  PixelSize size_;
  bool bottomUp_ = true;
  uint32_t bits_ = 0;
  uint32_t compression_ = Plain;
  std::array<BmpChannel, 4> channels_;
  std::array<std::array<uint8_t, 4>, 256> palette_{};
};

}  // namespace

ImageHeader readBmpHeader(std::string_view file) { return BmpReader(file).header(); }

StraightImage decodeBmp(std::string_view file, const ImagePart& part) {
  BmpReader reader(file);
  return reader.readImage(part.areaIn(reader.header().storedSize));
}

}  // namespace offstage::renderer
