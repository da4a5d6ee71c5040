#include <algorithm>

#include "renderer/image/codecs/decoders.hpp"
#include "renderer/image/codecs/heif/heif_picture.hpp"
#include "renderer/image/codecs/heif/plane_rows.hpp"
#include "renderer/image/codecs/heif/rgb_matrix.hpp"
#include "renderer/image/codecs/heif/tile_decoders.hpp"
#include "renderer/image/color/color_profile.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

// Colours that are converted by their codes are rounded to this many bits first.
constexpr int kBitsBeforeConversion = 12;

using PlaneValues = std::array<const float*, 3>;

template <typename Sample>
[[gnu::always_inline]] inline void writeOpaqueRow(const PlaneValues& planes, const RgbMatrix matrix,
                                                  size_t count, int largest,
                                                  Sample* __restrict to) {
  const auto [first, second, third] = planes;
  const auto scale = static_cast<float>(largest);
  for (size_t x = 0; x < count; ++x) {
    for (size_t i = 0; i < 3; ++i) {
      const std::array<float, 4>& m = matrix[i];
      const float value = m[0] * first[x] + m[1] * second[x] + m[2] * third[x] + m[3];
      // NOLINTNEXTLINE(bugprone-incorrect-roundings): negatives are clamped, and this vectorises.
      to[4 * x + i] = std::clamp(static_cast<int>(value * scale + 0.5F), 0, largest);
    }
    to[4 * x + 3] = largest;
  }
}

OFFSTAGE_VECTORIZED void writeRgbRow(const PlaneValues& planes, const RgbMatrix& matrix,
                                     size_t count, uint8_t* to) {
  writeOpaqueRow(planes, matrix, count, 255, to);
}

OFFSTAGE_VECTORIZED void writeDeepRow(const PlaneValues& planes, const RgbMatrix& matrix,
                                      size_t count, uint16_t* to) {
  writeOpaqueRow(planes, matrix, count, (1 << kBitsBeforeConversion) - 1, to);
}

template <typename Sample>
void addAlphaToRow(const float* alphas, const std::array<float, 4>& scale, bool isPremultiplied,
                   float largest, std::span<Sample> row) {
  for (size_t at = 0; at < row.size(); at += 4) {
    const float alpha = std::clamp(alphas[at / 4] * scale[0] + scale[3], 0.0F, 1.0F);
    row[at + 3] = static_cast<Sample>(std::floor(alpha * largest + 0.5F));
    for (size_t i = at; isPremultiplied && alpha > 0 && i < at + 3; ++i) {
      row[i] = static_cast<Sample>(std::min(row[i] / alpha + 0.5F, largest));
    }
  }
}

// Absent if the RGB is sRGB, or is described by an ordinary profile.
std::optional<ColorCodes> codesToConvert(const HeifPicture& picture, const VideoCodes& video) {
  // As in Chromium, sRGB's code stands in for one that is not known, and for the curves of video.
  constexpr std::array kVideoCurves{1, 6, 11, 12, 14, 15};
  ColorCodes codes{.peakNits = picture.peakNits};
  if (ColorCodes{.primaries = video.primaries}.areKnown()) codes.primaries = video.primaries;
  if (ColorCodes{.transfer = video.transfer}.areKnown()) codes.transfer = video.transfer;
  if (std::ranges::count(kVideoCurves, video.transfer) > 0)
    codes.transfer = ColorCodes::kSrgbTransfer;
  if (!codes.isHdr() && !picture.profile.empty()) return hdrCodesOfProfile(picture.profile);
  return codes.isSrgb() ? std::nullopt : std::optional(codes);
}

class HeifReader {
 public:
  HeifReader(const HeifPicture& picture, int shrink, const PixelRect& area)
      : picture_(picture), shrink_(shrink), area_(area), color_(decode(picture.color)) {
    for (int i = 0; i < color_.format.planes; ++i) {
      colorRows_.emplace_back(color_, i, picture.crop, shrink, area);
    }
    if (!picture.alpha) return;
    alpha_ = decode(*picture.alpha);
    alphaRows_.emplace(alpha_, 0, picture.crop, shrink, area);
    // HEVC encoders do not say that their alpha has the full range.
    const bool full = alpha_.codes.fullRange || picture.alpha->tiles[0]->type != "av01";
    alphaScale_ = rgbMatrixOf({.planes = 1, .bits = alpha_.format.bits}, {.fullRange = full})[0];
  }

  StraightImage readImage() {
    const VideoCodes video = picture_.codes.value_or(color_.codes);
    const RgbMatrix matrix = rgbMatrixOf(color_.format, video);
    StraightImage image(sizeOf(area_));
    if (const std::optional<ColorCodes> codes = codesToConvert(picture_, video)) {
      const CodedColorConverter converter(*codes, kBitsBeforeConversion);
      std::vector<uint16_t> deep(image.stride());
      for (int y = 0; y < image.height; ++y) {
        writeDeepRow(valuesAt(y), matrix, image.width, deep.data());
        addAlpha(y, std::span(deep), (1 << kBitsBeforeConversion) - 1);
        converter.convert(deep, image.row(y));
      }
      return image;
    }
    for (int y = 0; y < image.height; ++y) {
      writeRgbRow(valuesAt(y), matrix, image.width, image.row(y));
      addAlpha(y, std::span(image.row(y), image.stride()), 255);
    }
    convertToSrgb(image, picture_.profile);
    return image;
  }

 private:
  Planes decode(const TileGrid& grid) const {
    constexpr int kShrinkThatHidesBlocks = 4;
    return decodeTiles(grid, PlaneRows::neededFor(picture_.crop, shrink_, area_),
                       shrink_ >= kShrinkThatHidesBlocks);
  }

  PlaneValues valuesAt(int y) {
    PlaneValues values{};
    for (size_t i = 0; i < values.size(); ++i) {
      values[i] = i < colorRows_.size() ? colorRows_[i].row(area_.top + y) : values[0];
    }
    return values;
  }

  template <typename Sample>
  void addAlpha(int y, std::span<Sample> row, float largest) {
    if (!alphaRows_) return;
    addAlphaToRow(alphaRows_->row(area_.top + y), alphaScale_, picture_.isPremultiplied, largest,
                  row);
  }

  const HeifPicture& picture_;
  int shrink_;
  PixelRect area_;
  Planes color_;
  Planes alpha_;
  std::vector<PlaneRows> colorRows_;
  std::optional<PlaneRows> alphaRows_;
  std::array<float, 4> alphaScale_{};
};

ImageHeader headerOf(const HeifPicture& picture) {
  constexpr int kLargestShrink = 8;
  constexpr double kWorkPerPixel = 10;
  PixelSize coded = picture.color.codedSize();
  if (picture.alpha && picture.alpha->codedSize().area() > coded.area()) {
    coded = picture.alpha->codedSize();
  }
  // A picture with alpha is not shrunk here. Planes are shrunk one by one, which would let the
  // colour under transparent pixels show.
  return {.storedSize = sizeOf(picture.crop),
          .orientation = picture.orientation,
          .largestShrink = picture.alpha ? 1 : kLargestShrink,
          .hasAlpha = picture.alpha.has_value(),
          .workPerPixel = kWorkPerPixel,
          .codedSize = coded};
}

}  // namespace

ImageHeader readHeifHeader(std::string_view file) {
  return headerOf(readHeifPicture(HeifItems(file)));
}

StraightImage decodeHeif(std::string_view file, const ImagePart& part) {
  const HeifItems items(file);
  const HeifPicture picture = readHeifPicture(items);
  const PixelRect area = part.areaIn(headerOf(picture).storedSizeAt(part.shrink));
  return HeifReader(picture, part.shrink, area).readImage();
}

}  // namespace offstage::renderer
