#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>

// These need <cstdio> first, and then each other.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "protocol/base/assert.hpp"
#include "protocol/base/error.hpp"
#include "renderer/image/codecs/decoders.hpp"
#include "renderer/image/codecs/jpeg_block_means.hpp"
#include "renderer/image/ops/color_profile.hpp"

namespace offstage::renderer {
namespace {

class JpegReader {
 public:
  explicit JpegReader(std::string_view file) : file_(file) {
    jpeg_.err = jpeg_std_error(&errors_);
    errors_.error_exit = fail;
    errors_.emit_message = failOnMissingPixels;
    jpeg_create_decompress(&jpeg_);
    jpeg_.client_data = this;
    jpeg_.progress = &progress_;
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

  ImageHeader readHeader() {
    readMarkers(kExifMarker);
    return {{static_cast<int>(jpeg_.image_width), static_cast<int>(jpeg_.image_height)},
            orientation(),
            DCTSIZE};
  }

  StraightImage readImage(int shrink) {
    readMarkers(kIccMarker);
    const std::string icc = profile();
    if (auto means = shrink == DCTSIZE ? readJpegBlockMeans(jpeg_) : std::nullopt) {
      convertToSrgb(*means, icc);
      return std::move(*means);
    }
    const bool cmyk = jpeg_.out_color_space == JCS_CMYK;
    if (!cmyk) jpeg_.out_color_space = JCS_EXT_RGBA;
    jpeg_.scale_num = 1;
    jpeg_.scale_denom = shrink;
    mayLackEndMarker_ = !jpeg_has_multiple_scans(&jpeg_) && !jpeg_.arith_code;
    jpeg_start_decompress(&jpeg_);
    OFFSTAGE_ASSERT(jpeg_.output_components == StraightImage::kChannels);
    StraightImage image(
        {static_cast<int>(jpeg_.output_width), static_cast<int>(jpeg_.output_height)});
    while (jpeg_.output_scanline < jpeg_.output_height) {
      JSAMPROW row = image.row(static_cast<int>(jpeg_.output_scanline));
      jpeg_read_scanlines(&jpeg_, &row, 1);
    }
    if (cmyk && jpeg_.saw_Adobe_marker) {
      for (uint8_t& ink : image.bytes) ink = 255 - ink;  // Adobe stores inks inverted.
    }
    (cmyk ? convertCmykToSrgb : convertToSrgb)(image, icc);
    return image;
  }

 private:
  static constexpr int kExifMarker = JPEG_APP0 + 1;
  static constexpr int kIccMarker = JPEG_APP0 + 2;
  // Each scan is a pass over the whole image and can take just a few bytes. Real files have ten.
  static constexpr int kMostScans = 100;

  [[noreturn]] static void fail(j_common_ptr jpeg) {
    std::array<char, JMSG_LENGTH_MAX> text{};
    jpeg->err->format_message(jpeg, text.data());
    switch (jpeg->err->msg_code) {
      case JWRN_JPEG_EOF:
      case JWRN_HIT_MARKER:
        throw Error(ErrorCode::InvalidAsset, "the JPEG is damaged: its data is cut short");
      case JERR_BAD_PRECISION:
      case JERR_SOF_UNSUPPORTED:
        throw Error(ErrorCode::UnsupportedFormat,
                    fmt::format("only 8-bit lossy JPEG is read: {}", text.data()));
      default:
        throw Error(ErrorCode::InvalidAsset, fmt::format("the JPEG is damaged: {}", text.data()));
    }
  }

  // libjpeg only warns when it has to make pixels up. Its other warnings do no harm.
  static void failOnMissingPixels(j_common_ptr jpeg, int /*level*/) {
    const int code = jpeg->err->msg_code;
    const bool mayEnd = static_cast<JpegReader*>(jpeg->client_data)->mayLackEndMarker_;
    if ((code == JWRN_JPEG_EOF && !mayEnd) || code == JWRN_HIT_MARKER ||
        code == JWRN_HUFF_BAD_CODE || code == JWRN_ARITH_BAD_CODE || code == JWRN_MUST_RESYNC) {
      fail(jpeg);
    }
  }

  static void countScans(j_common_ptr jpeg) {
    if (static_cast<JpegReader*>(jpeg->client_data)->jpeg_.input_scan_number > kMostScans) {
      throw Error(ErrorCode::LimitExceeded,
                  fmt::format("the JPEG has more scans than the limit of {}", kMostScans));
    }
  }

  void readMarkers(int markerToKeep) {
    jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(file_.data()), file_.size());
    jpeg_save_markers(&jpeg_, markerToKeep, 0xffff);
    jpeg_read_header(&jpeg_, TRUE);
  }

  Orientation orientation() const {
    for (const auto* marker = jpeg_.marker_list; marker; marker = marker->next) {
      const std::string_view data(reinterpret_cast<char*>(marker->data), marker->data_length);
      if (data.starts_with(kExifPrefix)) return exifOrientation(data.substr(kExifPrefix.size()));
    }
    return {};
  }

  std::string profile() {
    JOCTET* bytes = nullptr;
    unsigned size = 0;
    if (!jpeg_read_icc_profile(&jpeg_, &bytes, &size)) return {};
    const std::unique_ptr<JOCTET, void (*)(void*)> owner(bytes, std::free);
    return {reinterpret_cast<char*>(bytes), size};
  }

  std::string_view file_;
  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{countScans};
  // In a single Huffman scan, missing pixels raise a warning of their own.
  bool mayLackEndMarker_ = false;
};

}  // namespace

ImageHeader readJpegHeader(std::string_view file) { return JpegReader(file).readHeader(); }

StraightImage decodeJpeg(std::string_view file, int shrink) {
  return JpegReader(file).readImage(shrink);
}

}  // namespace offstage::renderer
