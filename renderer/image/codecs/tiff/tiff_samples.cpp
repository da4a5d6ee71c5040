#include "renderer/image/codecs/tiff/tiff_samples.hpp"

#include <algorithm>
#include <cstring>

#include "protocol/base/error.hpp"

namespace offstage::renderer {

TiffAlpha alphaOfTiff(const TiffFile& tiff, int colors) {
  const int extras = tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL) - colors;
  uint16_t count = 0;
  const uint16_t* kinds = nullptr;
  libtiff().getField(tiff.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
  if (extras < 1 || count == 0 || kinds[0] == EXTRASAMPLE_UNSPECIFIED) return TiffAlpha::None;
  return kinds[0] == EXTRASAMPLE_ASSOCALPHA ? TiffAlpha::Premultiplied : TiffAlpha::Straight;
}

std::optional<TiffSamples> TiffSamples::of(const TiffFile& tiff, PixelSize block) {
  const int kind = tiff.field<uint16_t>(TIFFTAG_PHOTOMETRIC, UINT16_MAX);
  int colors = 0;
  if (kind == PHOTOMETRIC_MINISBLACK || kind == PHOTOMETRIC_MINISWHITE) colors = 1;
  if (kind == PHOTOMETRIC_RGB) colors = 3;
  if (kind == PHOTOMETRIC_SEPARATED) colors = 4;
  const int bits = tiff.field<uint16_t>(TIFFTAG_BITSPERSAMPLE);
  if (colors == 0 || (bits != 8 && bits != 16) ||
      tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL) < colors) {
    return std::nullopt;
  }
  return TiffSamples(tiff, block, colors);
}

TiffSamples::TiffSamples(const TiffFile& tiff, PixelSize block, int colors)
    : tiff_(tiff),
      block_(block),
      colors_(colors),
      alpha_(alphaOfTiff(tiff, colors)),
      sampleBytes_(tiff.field<uint16_t>(TIFFTAG_BITSPERSAMPLE) / 8),
      hasPlanes_(tiff.field<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE),
      pixelBytes_(sampleBytes_ * (hasPlanes_ ? 1 : tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL))),
      isTiled_(libtiff().isTiled(tiff.get()) != 0),
      isInverted_(tiff.field<uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_MINISWHITE) {
  if (isCmyk() && alpha_ != TiffAlpha::None) refuseTiffFeature("CMYK with alpha");
  // One strip may hold the whole image.
  if (!isTiled_ && !hasPlanes_) block_.height = 1;
  if (1.0 * block_.area() * pixelBytes_ > TiffFile::kMostBlockBytes) {
    throw Error(ErrorCode::LimitExceeded, "a strip or tile of the TIFF takes over 1 GiB");
  }
}

void TiffSamples::readBlock(int x, int y, int plane, size_t bytes) {
  const Libtiff& library = libtiff();
  TIFF* const tiff = tiff_.get();
  bytes_.resize(bytes);
  const auto size = static_cast<tmsize_t>(bytes);
  if (isTiled_) {
    const uint32_t tile = library.tileAt(tiff, x, y, 0, plane);
    tiff_.check(library.readTile(tiff, tile, bytes_.data(), size) == size);
  } else if (hasPlanes_) {
    const uint32_t strip = library.stripAt(tiff, y, plane);
    tiff_.check(library.readStrip(tiff, strip, bytes_.data(), size) == size);
  } else {
    tiff_.check(library.rowBytes(tiff) == size && library.readRow(tiff, bytes_.data(), y, 0) == 1);
  }
}

void TiffSamples::copyChannel(const uint8_t* from, int count, uint8_t* to) const {
  const size_t step = pixelBytes_;
  const uint8_t* const end = from + step * count;
  if (sampleBytes_ == 1) {
    for (; from != end; from += step, to += 4) *to = *from;
    return;
  }
  for (uint16_t sample = 0; from != end; from += step, to += 4) {
    std::memcpy(&sample, from, sizeof sample);
    *to = (sample + 128) / 257;
  }
}

void TiffSamples::completeRow(uint8_t* pixels, int count) const {
  if (isCmyk()) return;
  for (uint8_t* pixel = pixels; pixel != pixels + size_t{4} * count; pixel += 4) {
    if (colors_ == 1) std::memset(pixel, isInverted_ ? 255 - pixel[0] : pixel[0], 3);
    if (alpha_ == TiffAlpha::None) pixel[3] = 255;
    if (alpha_ != TiffAlpha::Premultiplied || pixel[3] == 0) continue;
    for (int i = 0; i < 3; ++i)
      pixel[i] = std::min((pixel[i] * 255 + pixel[3] / 2) / pixel[3], 255);
  }
}

void TiffSamples::readBand(int top, int left, int right, StraightImage& band) {
  const size_t stride = pixelBytes_ * block_.width;
  const int samples = colors_ + (alpha_ == TiffAlpha::None ? 0 : 1);
  for (int x = left - left % block_.width; x < right; x += block_.width) {
    const int columns = std::min(block_.width, band.width - x);
    for (int sample = 0; sample < samples; ++sample) {
      if (hasPlanes_ || sample == 0) {
        readBlock(x, top, sample, stride * (isTiled_ ? block_.height : band.height));
      }
      const size_t offset = hasPlanes_ ? 0 : sample * sampleBytes_;
      for (int y = 0; y < band.height; ++y) {
        copyChannel(&bytes_[y * stride + offset], columns,
                    band.at(x, y) + (sample < colors_ ? sample : 3));
      }
    }
  }
  for (int y = 0; y < band.height; ++y) completeRow(band.at(left, y), right - left);
}

}  // namespace offstage::renderer
