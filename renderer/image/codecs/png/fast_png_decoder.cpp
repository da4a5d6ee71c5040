#include "renderer/image/codecs/png/fast_png_decoder.hpp"

#include <isa-l/igzip_lib.h>
#include <sys/mman.h>

#include <cstring>
#include <memory>

#include "protocol/base/assert.hpp"
#include "renderer/image/codecs/png_chunks.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

// Inflates a PNG's IDAT chunks. Each step returns false if the data has any fault.
class IdatReader {
 public:
  explicit IdatReader(std::string_view file) : chunks_(pngChunksOf(file, "IDAT")) {
    isal_inflate_init(state_.get());
    state_->crc_flag = ISAL_ZLIB;
  }

  bool read(uint8_t* to, size_t size) {
    inflateInto(to, size);
    return !damaged_ && state_->avail_out == 0;
  }

  bool isAtEnd() {
    uint8_t spare = 0;
    return !read(&spare, 1) && !damaged_ && state_->block_state == ISAL_BLOCK_FINISH;
  }

 private:
  void inflateInto(uint8_t* to, size_t size) {
    state_->next_out = to;
    state_->avail_out = size;
    do {
      damaged_ |= isal_inflate(state_.get()) != ISAL_DECOMP_OK;
    } while (!damaged_ && state_->avail_out > 0 && state_->avail_in == 0 && takeChunk());
  }

  bool takeChunk() {
    if (next_ == chunks_.size()) return false;
    const std::string_view chunk = chunks_[next_++];
    damaged_ = !passesPngChecksum(chunk);
    state_->next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(chunk.data()));
    state_->avail_in = chunk.size();
    return !damaged_;
  }

  std::vector<std::string_view> chunks_;
  size_t next_ = 0;
  bool damaged_ = false;
  std::unique_ptr<inflate_state> state_ = std::make_unique_for_overwrite<inflate_state>();
};

// One pixel's channels, in the first four lanes. GCC makes poor code of shorter vectors.
using PixelLanes = int16_t __attribute__((vector_size(16)));
using PixelBytes = uint8_t __attribute__((vector_size(16)));
using PixelWords = uint32_t __attribute__((vector_size(16)));

inline PixelLanes lanesAt(const uint8_t* pixel) {
  uint32_t word = 0;
  std::memcpy(&word, pixel, 4);
  return reinterpret_cast<PixelLanes>(
      __builtin_shufflevector(reinterpret_cast<PixelBytes>(PixelWords{word}), PixelBytes{}, 0, 16,
                              1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
}

inline void storeLanes(PixelLanes lanes, uint8_t* pixel) {
  const auto bytes = reinterpret_cast<PixelBytes>(lanes);
  const PixelBytes packed = __builtin_shufflevector(bytes, bytes, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18,
                                                    20, 22, 24, 26, 28, 30);
  std::memcpy(pixel, &packed, 4);
}

// Each pixel depends on the one before it, so the vector is one pixel's channels. For RGB, `added`
// has a spare byte at its end.
template <typename Predict>
inline void addPredictions(const uint8_t* added, int channels, const uint8_t* above, int width,
                           uint8_t* row, const Predict& predict) {
  const PixelLanes opaque{0, 0, 0, static_cast<int16_t>(channels == 3 ? 255 : 0)};
  PixelLanes left{};
  PixelLanes corner{};
  for (int x = 0; x < width; ++x, added += channels, above += 4, row += 4) {
    const PixelLanes up = lanesAt(above);
    left = (lanesAt(added) + predict(left, up, corner)) & 255;
    corner = up;
    storeLanes(left | opaque, row);
  }
}

inline PixelLanes paethPredictionOfLanes(PixelLanes left, PixelLanes up, PixelLanes corner) {
  const auto magnitude = [](PixelLanes value) { return value > -value ? value : -value; };
  const PixelLanes fromLeft = magnitude(up - corner);
  const PixelLanes fromUp = magnitude(left - corner);
  const PixelLanes fromCorner = magnitude(left - corner + (up - corner));
  const PixelLanes nearer = fromUp < fromCorner ? fromUp : fromCorner;
  return fromLeft > nearer ? (fromUp > fromCorner ? corner : up) : left;
}

// Returns false for a filter that PNG does not have.
OFFSTAGE_VECTORIZED bool unfilterScanline(const uint8_t* __restrict scanline, int channels,
                                          const uint8_t* __restrict above, int width,
                                          uint8_t* __restrict row) {
  const uint8_t* added = scanline + 1;
  const auto add = [&](const auto& predict) __attribute__((always_inline)) {
    addPredictions(added, channels, above, width, row, predict);
    return true;
  };
  const uint8_t filter = *scanline;
  if (filter == 1) return add([](PixelLanes left, PixelLanes, PixelLanes) { return left; });
  if (filter == 3)
    return add([](PixelLanes left, PixelLanes up, PixelLanes) { return (left + up) >> 1; });
  if (filter == 4) return add([](auto... around) { return paethPredictionOfLanes(around...); });
  if (filter > 4) return false;

  const size_t size = size_t{4} * width;
  const uint8_t kept = filter == 2 ? 255 : 0;
  if (channels == 4) {
    for (size_t i = 0; i < size; ++i) row[i] = added[i] + (above[i] & kept);
    return true;
  }
  for (size_t x = 0; x < size / 4; ++x) {
    for (size_t i = 0; i < 3; ++i) row[4 * x + i] = added[3 * x + i] + (above[4 * x + i] & kept);
    row[4 * x + 3] = 255;
  }
  return true;
}

// Mapping the new pages in one call is cheaper than a page fault on each.
void growAndMapPages(std::vector<uint8_t>& bytes, size_t size) {
  constexpr size_t kPage = 4096;
  OFFSTAGE_ASSERT(bytes.size() <= size && size <= bytes.capacity());
  void* start = bytes.data() + bytes.size();
  size_t added = size - bytes.size();
  if (std::align(kPage, 16 * kPage, start, added)) ::madvise(start, added, MADV_POPULATE_WRITE);
  bytes.resize(size);
}

// Gives the first `rows` scanlines. ISA-L copies its window after each call, so they are inflated
// many at once.
class ScanlineReader {
 public:
  ScanlineReader(std::string_view file, PixelSize size, PngChannels channels, int rows)
      : idat_(file),
        lineSize_(1 + static_cast<size_t>(size.width) * static_cast<int>(channels)),
        bandRows_(std::min<int>((256 << 10) / lineSize_ + 1, rows)),
        band_(bandRows_ * lineSize_ + 1),
        rows_(rows),
        readsAll_(rows == size.height) {
    OFFSTAGE_ASSERT(size.width > 0 && rows > 0);
  }

  // Rows come in order. Null if the data has a fault.
  const uint8_t* read(int y) {
    if (y == endOfBand_) {
      endOfBand_ = std::min(y + bandRows_, rows_);
      if (!idat_.read(band_.data(), (endOfBand_ - y) * lineSize_)) return nullptr;
      if (endOfBand_ == rows_ && readsAll_ && !idat_.isAtEnd()) return nullptr;
    }
    return &band_[y % bandRows_ * lineSize_];
  }

  int endOfBand() const { return endOfBand_; }

 private:
  IdatReader idat_;
  size_t lineSize_;
  int bandRows_;
  std::vector<uint8_t> band_;
  int rows_;
  bool readsAll_;
  int endOfBand_ = 0;
};

}  // namespace

std::optional<StraightImage> decodeFastPng(std::string_view file, PixelSize size,
                                           PngChannels kind) {
  ScanlineReader scanlines(file, size, kind, size.height);
  StraightImage image;
  image.width = size.width;
  image.height = size.height;
  image.bytes.reserve(size.area() * 4);
  const std::vector<uint8_t> zeros(image.stride());
  for (int y = 0; y < size.height; ++y) {
    const uint8_t* scanline = scanlines.read(y);
    if (scanline == nullptr) return std::nullopt;
    growAndMapPages(image.bytes, scanlines.endOfBand() * image.stride());
    const uint8_t* above = y > 0 ? image.row(y - 1) : zeros.data();
    if (!unfilterScanline(scanline, static_cast<int>(kind), above, size.width, image.row(y))) {
      return std::nullopt;
    }
  }
  return image;
}

std::optional<StraightImage> decodeFastPng(std::string_view file, PixelSize size, PngChannels kind,
                                           RowCollector part) {
  // No pixel depends on those to its right.
  const PixelRect needed = part.sourceArea();
  ScanlineReader scanlines(file, size, kind, needed.bottom);
  StraightImage lastTwo({needed.right, 2});
  for (int y = 0; y < needed.bottom; ++y) {
    const uint8_t* scanline = scanlines.read(y);
    uint8_t* row = lastTwo.row(y % 2);
    if (scanline == nullptr || !unfilterScanline(scanline, static_cast<int>(kind),
                                                 lastTwo.row(1 - y % 2), needed.right, row)) {
      return std::nullopt;
    }
    part.add(y, row);
  }
  return part.take();
}

}  // namespace offstage::renderer
