#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <cstring>

// This needs <cstdio> first.
#include <jpeglib.h>

#include "protocol/base/error.hpp"
#include "renderer/image/codecs/encoder.hpp"
#include "renderer/image/codecs/jpeg/jpeg_huffman_table.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

OFFSTAGE_VECTORIZED void flattenOnWhite(uint8_t* pixels, size_t bytes) {
  for (size_t at = 0; at < bytes; at += 4) {
    const uint16_t alpha = pixels[at + 3];
    // Alpha changes too, which suits the vectoriser, and libjpeg ignores it.
    for (size_t channel = at; channel < at + 4; ++channel) {
      const uint16_t product = (255 - pixels[channel]) * alpha + 128;
      pixels[channel] = 255 - ((product + (product >> 8)) >> 8);
    }
  }
}

// Asks for each band only once.
class HeldBands final : public BandSource {
 public:
  explicit HeldBands(BandSource& source) : BandSource(source.size()) {
    for (int index = 0; index < bandCount(); ++index) bands_.push_back(source.band(index));
  }

  std::shared_ptr<const Band> band(int index) override { return bands_.at(index); }

 private:
  std::vector<std::shared_ptr<const Band>> bands_;
};

// A sixteenth of the picture: a slice of each row of blocks, at places that spread evenly.
StraightImage sampleOfBlocks(HeldBands& bands) {
  constexpr int kBlock = 2 * DCTSIZE;
  constexpr int kShare = 16;
  const int columns = bands.size().width / kBlock;
  const int taken = std::max(1, columns / kShare);
  StraightImage sample({taken * kBlock, bands.size().height});
  for (int y = 0; y < sample.height; ++y) {
    const int row = y / kBlock;
    const double place = std::fmod(row * std::numbers::phi, 1.0);
    const int left = static_cast<int>(place * (columns - taken + 1)) * kBlock;
    const StraightImage& rows = bands.band(y / bands.bandRows())->pixels;
    std::memcpy(sample.row(y), rows.at(left, y % bands.bandRows()), sample.stride());
  }
  return sample;
}

class JpegWriter {
 public:
  JpegWriter() {
    jpeg_.err = jpeg_std_error(&errors_);
    errors_.error_exit = fail;
    jpeg_create_compress(&jpeg_);
    jpeg_.client_data = &file_;
    jpeg_.dest = &destination_;
  }
  JpegWriter(const JpegWriter&) = delete;
  JpegWriter& operator=(const JpegWriter&) = delete;
  ~JpegWriter() { jpeg_destroy_compress(&jpeg_); }

  // Takes its Huffman tables from what `sample` has written, if there is one.
  std::string write(BandSource& bands, int quality, const JpegWriter* sample = nullptr) {
    start(bands.size(), quality, sample);
    for (int index = 0; index < bands.bandCount(); ++index) {
      const std::shared_ptr<const Band> band = bands.band(index);
      const StraightImage& rows = band->pixels;
      std::vector<uint8_t> pixels;
      for (int y = 0; y < rows.height; ++y) {
        auto* row = const_cast<JSAMPLE*>(rows.row(y));  // libjpeg only reads it.
        if (!band->opaque) {
          pixels.assign(rows.row(y), rows.row(y + 1));
          flattenOnWhite(pixels.data(), pixels.size());
          row = pixels.data();
        }
        jpeg_write_scanlines(&jpeg_, &row, 1);
      }
    }
    jpeg_finish_compress(&jpeg_);
    file_.resize(file_.size() - destination_.free_in_buffer);
    return std::move(file_);
  }

 private:
  // From this quality up, colour at half resolution would lose more than quantising does.
  static constexpr int kFullChromaQuality = 90;
  // To optimise its tables, libjpeg holds the whole picture at 3 to 6 bytes a pixel.
  static constexpr int kMostOptimizedPixels = 25'000'000;

  [[noreturn]] static void fail(j_common_ptr jpeg) {
    std::array<char, JMSG_LENGTH_MAX> text{};
    jpeg->err->format_message(jpeg, text.data());
    throw Error(ErrorCode::LimitExceeded, fmt::format("no JPEG can be made: {}", text.data()));
  }

  static boolean grow(j_compress_ptr jpeg) {
    auto& file = *static_cast<std::string*>(jpeg->client_data);
    const size_t used = file.size();
    file.resize(std::max<size_t>(2 * used, 32 << 10));
    jpeg->dest->next_output_byte = reinterpret_cast<JOCTET*>(&file[used]);
    jpeg->dest->free_in_buffer = file.size() - used;
    return TRUE;
  }

  void start(PixelSize size, int quality, const JpegWriter* sample) {
    jpeg_.image_width = size.width;
    jpeg_.image_height = size.height;
    jpeg_.input_components = 4;
    jpeg_.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg_);
    jpeg_set_quality(&jpeg_, quality, TRUE);
    if (quality >= kFullChromaQuality) {
      jpeg_.comp_info[0].h_samp_factor = jpeg_.comp_info[0].v_samp_factor = 1;
    }
    jpeg_.optimize_coding = sample == nullptr && size.area() <= kMostOptimizedPixels ? TRUE : FALSE;
    for (int i = 0; sample != nullptr && i < 2; ++i) {
      *jpeg_.dc_huff_tbl_ptrs[i] = *sample->jpeg_.dc_huff_tbl_ptrs[i];
      *jpeg_.ac_huff_tbl_ptrs[i] = *sample->jpeg_.ac_huff_tbl_ptrs[i];
      completeHuffmanTable(*jpeg_.dc_huff_tbl_ptrs[i], JpegTableKind::Dc);
      completeHuffmanTable(*jpeg_.ac_huff_tbl_ptrs[i], JpegTableKind::Ac);
    }
    jpeg_start_compress(&jpeg_, TRUE);
  }

  std::string file_;
  jpeg_compress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_destination_mgr destination_{.init_destination = [](j_compress_ptr jpeg) { grow(jpeg); },
                                    .empty_output_buffer = grow,
                                    .term_destination = [](j_compress_ptr) {}};
};

class JpegEncoder final : public Encoder {
 public:
  std::string encode(const StraightImage& image, const protocol::Output& output) const override {
    ImageBands bands(image);
    return encodeBands(bands, output);
  }

  std::string encodeBands(BandSource& bands, const protocol::Output& output) const override {
    // Counting every symbol for the best tables takes longer than all the rest.
    constexpr int kSmallestSampledSide = 512;
    constexpr int kMostHeldPixels = 4'200'000;
    const PixelSize size = bands.size();
    if (std::min(size.width, size.height) < kSmallestSampledSide || size.area() > kMostHeldPixels) {
      return JpegWriter().write(bands, output.quality);
    }
    HeldBands held(bands);
    const StraightImage blocks = sampleOfBlocks(held);
    ImageBands sampleBands(blocks);
    JpegWriter sample;
    sample.write(sampleBands, output.quality);
    return JpegWriter().write(held, output.quality, &sample);
  }

  std::optional<int> rowsOfContext(const protocol::Output& /*output*/) const override {
    return 2 * DCTSIZE;
  }

  double extraWorkPerPixel(const protocol::Output& /*output*/) const override { return 0; }

  std::vector<protocol::Output> smallerSettings(protocol::Output output) const override {
    return lowerQualities(output);
  }
};

}  // namespace

template <>
std::unique_ptr<Encoder> makeEncoder<protocol::ImageFormat::Jpeg>() {
  return std::make_unique<JpegEncoder>();
}

}  // namespace offstage::renderer
