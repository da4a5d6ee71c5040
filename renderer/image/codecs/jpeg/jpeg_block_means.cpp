#include "renderer/image/codecs/jpeg/jpeg_block_means.hpp"

#include <cstdio>
#include <string_view>

// This needs <cstdio> first.
#include <jpeglib.h>

#include "protocol/base/assert.hpp"
#include "renderer/image/codecs/jpeg/jpeg_entropy.hpp"
#include "renderer/image/codecs/kernels/jpeg_symbols.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

// A unit is JPEG's "minimum coded unit": some luma blocks, and one block of each chroma.
constexpr int kMostLumaBlocks = 4;

// A scan without its stuffed bytes and markers.
struct PlainScan {
  // What lies between two restart markers. Empty after the last.
  std::span<const uint8_t> interval(size_t index) const {
    if (index + 1 >= bounds.size()) return {};
    return std::span(bytes).subspan(bounds[index], bounds[index + 1] - bounds[index]);
  }

  std::vector<uint8_t> bytes;
  std::vector<size_t> bounds{0};
};

PlainScan unstuff(std::string_view data) {
  PlainScan scan;
  scan.bytes.reserve(data.size());
  while (true) {
    const size_t at = std::min(data.find('\xff'), data.size());
    // The end of the file ends the scan too.
    const uint8_t marker = at + 1 < data.size() ? data[at + 1] : JPEG_EOI;
    const auto* start = reinterpret_cast<const uint8_t*>(data.data());
    scan.bytes.insert(scan.bytes.end(), start, start + at + (marker == 0 ? 1 : 0));
    if (marker != 0) {
      const bool restarts = marker == JPEG_RST0 + (scan.bounds.size() - 1) % 8;
      scan.bounds.push_back(scan.bytes.size());
      if (!restarts) return scan;
    }
    data.remove_prefix(at + 2);
  }
}

// The mean of a basis function over the first half of a block. Over the second, odd ones negate.
double halfMean(int frequency) {
  if (frequency == 0) return std::sqrt(1.0 / 8);
  if (frequency % 2 == 0) return 0;
  return (frequency % 4 == 1 ? 1 : -1) / (16 * std::sin(frequency * std::numbers::pi / 16));
}

// A block's mean, and what its halves add to that: across, down, and diagonally.
using BlockTerms = std::array<float, 4>;

class ComponentReader {
 public:
  ComponentReader(const JHUFF_TBL& dc, const JHUFF_TBL& ac, const JQUANT_TBL& steps)
      : dc_(std::span(dc.bits).subspan<1>(), dc.huffval),
        ac_(std::span(ac.bits).subspan<1>(), ac.huffval) {
    for (size_t i = 0; i < kJpegZigzag.size(); ++i) {
      const int u = kJpegZigzag[i] % DCTSIZE;
      const int v = kJpegZigzag[i] / DCTSIZE;
      terms_[i] = u % 2 + v % 2 * 2;
      weights_[i] = static_cast<float>(steps.quantval[kJpegZigzag[i]] * halfMean(u) * halfMean(v));
    }
  }

  bool valid() const { return valid_ && dc_.valid() && ac_.valid(); }
  void restart() { level_ = 0; }

  float readMean(JpegBitReader& bits) {
    const float mean = readDc(bits);
    valid_ &= ac_.skipBlock(bits);
    return mean;
  }

  BlockTerms readTerms(JpegBitReader& bits) {
    BlockTerms terms{readDc(bits)};
    for (int at = 0; at < DCTSIZE2 - 1;) {
      const int symbol = ac_.takeSymbol(bits);
      valid_ &= symbol >= 0;
      if (symbol <= 0) break;
      const int value = bits.takeValue(symbol & 15);
      at += JpegHuffmanTable::advanceOf(symbol);
      valid_ &= at < DCTSIZE2 || value == 0;
      if (at < DCTSIZE2) terms[terms_[at]] += weights_[at] * static_cast<float>(value);
    }
    return terms;
  }

 private:
  float readDc(JpegBitReader& bits) {
    const int size = dc_.takeSymbol(bits);
    valid_ &= size >= 0 && size < 16;
    level_ += bits.takeValue(size & 15);
    valid_ &= level_ == static_cast<JCOEF>(level_);
    return weights_[0] * static_cast<float>(level_);
  }

  JpegHuffmanTable dc_;
  JpegHuffmanTable ac_;
  std::array<float, DCTSIZE2> weights_{};  // These two are in zigzag order.
  std::array<uint8_t, DCTSIZE2> terms_{};
  int64_t level_ = 0;
  bool valid_ = true;
};

// Empty unless there is one interleaved scan, with chroma at full or half resolution.
std::vector<ComponentReader> componentReaders(const jpeg_decompress_struct& jpeg) {
  if (jpeg.progressive_mode || jpeg.arith_code || jpeg.jpeg_color_space != JCS_YCbCr ||
      jpeg.comps_in_scan != 3 || jpeg.num_components != 3) {
    return {};
  }
  std::vector<ComponentReader> readers;
  readers.reserve(3);
  for (int i = 0; i < 3; ++i) {
    const jpeg_component_info& part = jpeg.comp_info[i];
    const auto table = [](const auto& tables, int number) {
      return number >= 0 && number < std::ssize(tables) ? tables[number] : nullptr;
    };
    const JHUFF_TBL* dc = table(jpeg.dc_huff_tbl_ptrs, part.dc_tbl_no);
    const JHUFF_TBL* ac = table(jpeg.ac_huff_tbl_ptrs, part.ac_tbl_no);
    const JQUANT_TBL* steps = table(jpeg.quant_tbl_ptrs, part.quant_tbl_no);
    if (dc == nullptr || ac == nullptr || steps == nullptr || jpeg.cur_comp_info[i] != &part ||
        std::max(part.h_samp_factor, part.v_samp_factor) > (i == 0 ? 2 : 1) ||
        !readers.emplace_back(*dc, *ac, *steps).valid()) {
      return {};
    }
  }
  return readers;
}

// Reads one unit, whose luma blocks are the pixels of `area`.
[[gnu::flatten]] OFFSTAGE_VECTORIZED void readUnit(std::span<ComponentReader> readers,
                                                   JpegBitReader& scan, const PixelRect& area,
                                                   StraightImage& image) {
  JpegBitReader bits = scan;  // A copy can stay in registers.
  const int across = area.width();
  const int blocks = across * area.height();
  std::array<float, kMostLumaBlocks> luma{};
  for (int i = 0; i < blocks; ++i) luma[i] = readers[0].readMean(bits);
  std::array<BlockTerms, 2> chroma{};
  for (size_t i = 0; i < chroma.size(); ++i) {
    chroma[i] =
        blocks == 1 ? BlockTerms{readers[i + 1].readMean(bits)} : readers[i + 1].readTerms(bits);
  }
  scan = bits;

  const auto sign = [](int offset, int length) {
    return static_cast<float>(length - 1 - 2 * offset);
  };
  const auto byte = [](float level) {
    return static_cast<uint8_t>(std::clamp(level, 0.0F, 255.0F));
  };
  for (int y = area.top; y < std::min(area.bottom, image.height); ++y) {
    for (int x = area.left; x < std::min(area.right, image.width); ++x) {
      const float h = sign(x - area.left, across);
      const float v = sign(y - area.top, area.height());
      const auto here = [&](const BlockTerms& t) {
        return t[0] + h * t[1] + v * (t[2] + h * t[3]);
      };
      const float blue = here(chroma[0]);
      const float red = here(chroma[1]);
      const float grey = luma[(y - area.top) * across + x - area.left] + 128.5F;
      const std::array<uint8_t, 4> pixel{byte(grey + 1.402F * red),
                                         byte(grey - 0.344136F * blue - 0.714136F * red),
                                         byte(grey + 1.772F * blue), 255};
      std::memcpy(image.at(x, y), pixel.data(), pixel.size());
    }
  }
}

}  // namespace

std::optional<StraightImage> readJpegBlockMeans(const jpeg_decompress_struct& jpeg) {
  std::vector<ComponentReader> readers = componentReaders(jpeg);
  if (readers.empty()) return std::nullopt;
  const PlainScan scan = unstuff(
      {reinterpret_cast<const char*>(jpeg.src->next_input_byte), jpeg.src->bytes_in_buffer});
  const auto blocksIn = [](JDIMENSION side) { return static_cast<int>(side + 7) / DCTSIZE; };
  StraightImage image({blocksIn(jpeg.image_width), blocksIn(jpeg.image_height)});
  const PixelSize unit{jpeg.comp_info[0].h_samp_factor, jpeg.comp_info[0].v_samp_factor};
  OFFSTAGE_ASSERT(unit.area() >= 1 && unit.area() <= kMostLumaBlocks);

  size_t interval = 0;
  JpegBitReader bits(scan.interval(interval));
  unsigned unitsInInterval = 0;
  for (int y = 0; y < image.height; y += unit.height) {
    for (int x = 0; x < image.width; x += unit.width) {
      if (unitsInInterval == jpeg.restart_interval && unitsInInterval > 0) {
        if (bits.bytesLeft() != 0) return std::nullopt;
        bits = JpegBitReader(scan.interval(++interval));
        std::ranges::for_each(readers, &ComponentReader::restart);
        unitsInInterval = 0;
      }
      readUnit(readers, bits, PixelRect::fromSize(x, y, unit.width, unit.height), image);
      ++unitsInInterval;
      if (bits.bytesLeft() < 0) return std::nullopt;
    }
  }
  if (bits.bytesLeft() != 0 || !std::ranges::all_of(readers, &ComponentReader::valid)) {
    return std::nullopt;
  }
  return image;
}

}  // namespace offstage::renderer
