#include <fmt/core.h>

#include <array>
#include <cstdio>

// This needs <cstdio> first.
#include <jpeglib.h>

#include "protocol/base/error.hpp"
#include "renderer/image/codecs/encoder.hpp"

namespace offstage::renderer {
namespace {

void flattenOnWhite(std::vector<uint8_t>& pixels) {
  for (size_t at = 0; at < pixels.size(); at += 4) {
    for (size_t channel = at; channel < at + 3; ++channel) {
      pixels[channel] = 255 - ((255 - pixels[channel]) * pixels[at + 3] + 127) / 255;
    }
  }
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

  std::string write(BandSource& bands, int quality) {
    start(bands.size(), quality);
    for (int index = 0; index < bands.bandCount(); ++index) {
      const std::shared_ptr<const Band> band = bands.band(index);
      const StraightImage& rows = band->pixels;
      std::vector<uint8_t> pixels;
      for (int y = 0; y < rows.height; ++y) {
        pixels.assign(rows.row(y), rows.row(y + 1));
        if (!band->opaque) flattenOnWhite(pixels);
        JSAMPROW row = pixels.data();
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

  void start(PixelSize size, int quality) {
    jpeg_.image_width = size.width;
    jpeg_.image_height = size.height;
    jpeg_.input_components = 4;
    jpeg_.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg_);
    jpeg_set_quality(&jpeg_, quality, TRUE);
    if (quality >= kFullChromaQuality) {
      jpeg_.comp_info[0].h_samp_factor = jpeg_.comp_info[0].v_samp_factor = 1;
    }
    jpeg_.optimize_coding = size.area() <= kMostOptimizedPixels ? TRUE : FALSE;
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
    return JpegWriter().write(bands, output.quality);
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
