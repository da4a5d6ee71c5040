#include <fmt/core.h>

#include <array>

#include "protocol/base/error.hpp"
#include "renderer/image/codecs/decoders.hpp"
#include "renderer/image/codecs/tiff/tiff_samples.hpp"
#include "renderer/image/color/color_profile.hpp"
#include "renderer/image/ops/row_collector.hpp"

namespace offstage::renderer {
namespace {

// Palettes, fewer than 8 bits, YCbCr and Lab, all of which libtiff converts. They are opaque.
class ConvertedTiff {
 public:
  explicit ConvertedTiff(const TiffFile& tiff) : tiff_(tiff) {
    std::array<char, 1024> reason{};
    if (libtiff().beginRgba(&state_, tiff.get(), /*stop=*/1, reason.data()) == 0) {
      refuseTiffFeature(fmt::format("an unusual kind of pixel ({} samples of {} bits)",
                                    tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL),
                                    tiff.field<uint16_t>(TIFFTAG_BITSPERSAMPLE)));
    }
    state_.req_orientation = state_.orientation;
  }
  ConvertedTiff(const ConvertedTiff&) = delete;
  // NOLINTNEXTLINE(bugprone-exception-escape): the library is already open.
  ~ConvertedTiff() { libtiff().endRgba(&state_); }

  void readBand(int top, StraightImage& band) {
    state_.row_offset = top;
    // Its words have red in the lowest byte.
    static_assert(std::endian::native == std::endian::little);
    auto* words = reinterpret_cast<uint32_t*>(band.row(0));
    tiff_.check(libtiff().readRgba(&state_, words, band.width, band.height) != 0);
  }

 private:
  const TiffFile& tiff_;
  TIFFRGBAImage state_{};
};

class TiffReader {
 public:
  explicit TiffReader(std::string_view file) : tiff_(file) {
    size_ = {side(TIFFTAG_IMAGEWIDTH), side(TIFFTAG_IMAGELENGTH)};
    const auto stripRows =
        std::clamp<uint32_t>(tiff_.field<uint32_t>(TIFFTAG_ROWSPERSTRIP), 1, size_.height);
    block_ = libtiff().isTiled(tiff_.get()) != 0
                 ? PixelSize{side(TIFFTAG_TILEWIDTH), side(TIFFTAG_TILELENGTH)}
                 : PixelSize{size_.width, static_cast<int>(stripRows)};
    // Their first image is only a preview.
    const bool isRaw = file.substr(8, 2) == "CR" ||
                       tiff_.field<const void*>(TIFFTAG_DNGVERSION) != nullptr ||
                       (tiff_.field<uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0;
    if (isRaw) refuseTiffFeature("only a preview as its first image, as a camera's raw file does");
  }

  ImageHeader header() const {
    const int kind = tiff_.field<uint16_t>(TIFFTAG_PHOTOMETRIC);
    const bool isGrey = kind == PHOTOMETRIC_MINISBLACK || kind == PHOTOMETRIC_MINISWHITE;
    const bool isCmyk = kind == PHOTOMETRIC_SEPARATED;
    return {.storedSize = size_,
            .orientation = orientationOfTag(tiff_.field<uint16_t>(TIFFTAG_ORIENTATION)),
            // Rows are averaged by their fourth channel, which must be alpha.
            .largestShrink = isCmyk ? 1 : RowCollector::kLargestShrink,
            .hasAlpha = alphaOfTiff(tiff_, isGrey ? 1 : 3) != TiffAlpha::None,
            .codedSize = block_};
  }

  StraightImage readImage(const ImagePart& part) {
    const auto compression = tiff_.field<uint16_t>(TIFFTAG_COMPRESSION);
    if (libtiff().hasCodec(compression) == 0) {
      refuseTiffFeature(fmt::format("the compression {}", compression));
    }
    const int format = tiff_.field<uint16_t>(TIFFTAG_SAMPLEFORMAT);
    if (format != SAMPLEFORMAT_UINT && format != SAMPLEFORMAT_VOID) {
      refuseTiffFeature("signed or floating-point samples");
    }
    std::optional<TiffSamples> samples = TiffSamples::of(tiff_, block_);
    std::optional<ConvertedTiff> converted;
    if (!samples) converted.emplace(tiff_);

    RowCollector rows(size_, part.shrink, part.areaIn(header().storedSizeAt(part.shrink)));
    const PixelRect needed = rows.sourceArea();
    const int bandRows = samples ? samples->bandRows() : block_.height;
    StraightImage band;
    for (int top = needed.top - needed.top % block_.height; top < needed.bottom; top += bandRows) {
      const PixelSize bandSize{size_.width, std::min(bandRows, size_.height - top)};
      if (band.size() != bandSize) band = StraightImage(bandSize);
      if (samples) samples->readBand(top, needed.left, needed.right, band);
      if (converted) converted->readBand(top, band);
      for (int y = 0; y < band.height; ++y) rows.add(top + y, band.row(y));
    }
    StraightImage image = rows.take();
    if (samples && samples->isCmyk()) {
      convertCmykToSrgb(image, tiff_.profile());
    } else {
      convertToSrgb(image, tiff_.profile());
    }
    return image;
  }

 private:
  int side(uint32_t tag) const {
    constexpr uint32_t kLongest = 1 << 24;
    const auto pixels = tiff_.field<uint32_t>(tag);
    if (pixels >= 1 && pixels <= kLongest) return static_cast<int>(pixels);
    throw Error(ErrorCode::InvalidAsset, "the TIFF is damaged: it has an impossible size");
  }

  TiffFile tiff_;
  PixelSize size_;
  PixelSize block_;  // Of a strip or a tile.
};

}  // namespace

ImageHeader readTiffHeader(std::string_view file) { return TiffReader(file).header(); }

StraightImage decodeTiff(std::string_view file, const ImagePart& part) {
  return TiffReader(file).readImage(part);
}

}  // namespace offstage::renderer
