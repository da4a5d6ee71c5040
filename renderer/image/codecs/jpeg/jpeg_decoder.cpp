#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>
#include <utility>

#include "protocol/base/assert.hpp"
#include "renderer/image/codecs/decoders.hpp"
#include "renderer/image/codecs/jpeg/jpeg_block_means.hpp"
#include "renderer/image/codecs/jpeg/jpeg_coarse_scans.hpp"
#include "renderer/image/codecs/jpeg/jpeg_source.hpp"
#include "renderer/image/color/color_profile.hpp"
#include "renderer/image/ops/copy_area.hpp"

namespace offstage::renderer {
namespace {

constexpr int kExifMarker = JPEG_APP0 + 1;
constexpr int kIccMarker = JPEG_APP0 + 2;

Orientation orientationOfJpeg(const jpeg_decompress_struct& jpeg) {
  for (const auto* marker = jpeg.marker_list; marker; marker = marker->next) {
    const std::string_view data(reinterpret_cast<char*>(marker->data), marker->data_length);
    if (data.starts_with(kExifPrefix)) return exifOrientation(data.substr(kExifPrefix.size()));
  }
  return {};
}

class JpegReader {
 public:
  JpegReader(std::string_view file, const ImagePart& part)
      : coarse_(withoutFineScans(file, part.shrink)),
        source_(coarse_ ? *coarse_ : file),
        jpeg_(source_.readHeader(kIccMarker)),
        part_(part) {
    // libjpeg would guess at the detail that it lacks.
    if (coarse_) jpeg_.do_block_smoothing = FALSE;
  }

  StraightImage readImage() {
    const bool cmyk = jpeg_.out_color_space == JCS_CMYK;
    if (!cmyk) jpeg_.out_color_space = JCS_EXT_RGBA;
    jpeg_.scale_num = 1;
    jpeg_.scale_denom = part_.shrink;
    jpeg_calc_output_dimensions(&jpeg_);
    whole_ = {0, 0, static_cast<int>(jpeg_.output_width), static_cast<int>(jpeg_.output_height)};
    area_ = part_.area.value_or(whole_);
    OFFSTAGE_ASSERT(whole_.contains(area_));

    const std::string icc = profile();
    auto means = part_.shrink == DCTSIZE ? readJpegBlockMeans(jpeg_) : std::nullopt;
    StraightImage image = means ? croppedTo(std::move(*means), area_) : readWithLibjpeg();
    if (!cmyk) {
      if (!part_.keepsValues) convertToSrgb(image, icc);
      return image;
    }
    if (jpeg_.saw_Adobe_marker) {
      for (uint8_t& ink : image.bytes) ink = 255 - ink;  // Adobe stores inks inverted.
    }
    convertCmykToSrgb(image, icc);
    return image;
  }

 private:
  // Of a unit, which has some blocks of each component, in the output.
  PixelSize unitSize() const {
    const int block = DCTSIZE / part_.shrink;
    return {block * jpeg_.max_h_samp_factor, block * jpeg_.max_v_samp_factor};
  }

  // The units that make the area's pixels what they are in the whole image. libjpeg smooths colour
  // over one block, and an unfinished progressive file over two more.
  PixelRect neededUnits() const {
    constexpr int kMargin = 4;
    const auto [width, height] = unitSize();
    return PixelRect{area_.left / width, area_.top / height, (area_.right - 1) / width + 1,
                     (area_.bottom - 1) / height + 1}
        .inflated(kMargin);
  }

  StraightImage readWithLibjpeg() {
    source_.openScans(part_.makesUpEnd);
    if (jpeg_has_multiple_scans(&jpeg_)) keepNeededCoefficients();
    jpeg_start_decompress(&jpeg_);
    OFFSTAGE_ASSERT(jpeg_.output_components == StraightImage::kChannels);
    for (const jpeg_component_info& component : std::span(jpeg_.comp_info, jpeg_.num_components)) {
      if (source_.lacksScansOf(component) && !part_.makesUpEnd) refuseCutJpeg();
    }
    const int left = skipToArea();
    StraightImage image(sizeOf(area_));
    StraightImage line({static_cast<int>(jpeg_.output_width), 1});
    for (int y = static_cast<int>(jpeg_.output_scanline); y < area_.bottom; ++y) {
      const bool wanted = y >= area_.top;
      const bool direct = wanted && line.width == image.width;
      JSAMPROW row = direct ? image.row(y - area_.top) : line.row(0);
      jpeg_read_scanlines(&jpeg_, &row, 1);
      if (wanted && !direct) {
        std::memcpy(image.row(y - area_.top), line.at(area_.left - left, 0), image.stride());
      }
    }
    return image;
  }

  void keepNeededCoefficients() {
    // Below this, packing the coefficients takes longer than it is worth.
    constexpr double kFewPixels = 16e6;
    const bool large = whole_.area() * part_.shrink * part_.shrink > kFewPixels;
    const bool meansSuffice = part_.shrink == DCTSIZE && (large || coarse_);
    if (area_ == whole_ && !meansSuffice) return;
    source_.keepOnly([this, meansSuffice](const jpeg_component_info& component) {
      const int across = component.h_samp_factor;
      const int down = component.v_samp_factor;
      // A block of colour at a lower resolution becomes more than one pixel.
      if (meansSuffice && (across == jpeg_.max_h_samp_factor || down == jpeg_.max_v_samp_factor)) {
        return PixelRect{};
      }
      const PixelRect units = neededUnits();
      return PixelRect{units.left * across, units.top * down, units.right * across,
                       units.bottom * down};
    });
  }

  // Returns the column at which libjpeg's rows now start.
  int skipToArea() {
    const PixelRect units = neededUnits();
    const auto [width, height] = unitSize();
    const PixelRect needed = whole_.intersected(
        {units.left * width, units.top * height, units.right * width, units.bottom * height});
    JDIMENSION left = 0;
    // With rarer samplings, libjpeg-turbo 2 crops a shrunk row wrongly.
    if (jpeg_.max_h_samp_factor <= 2 && jpeg_.max_v_samp_factor <= 2) {
      left = needed.left;
      JDIMENSION columns = needed.width();
      jpeg_crop_scanline(&jpeg_, &left, &columns);
    }
    if (needed.top > 0) jpeg_skip_scanlines(&jpeg_, needed.top);
    OFFSTAGE_ASSERT(std::cmp_less_equal(left, area_.left) &&
                    std::cmp_less_equal(area_.right, left + jpeg_.output_width));
    return static_cast<int>(left);
  }

  std::string profile() {
    JOCTET* bytes = nullptr;
    unsigned size = 0;
    if (!jpeg_read_icc_profile(&jpeg_, &bytes, &size)) return {};
    const std::unique_ptr<JOCTET, void (*)(void*)> owner(bytes, std::free);
    return {reinterpret_cast<char*>(bytes), size};
  }

  std::optional<std::string> coarse_;
  JpegSource source_;
  jpeg_decompress_struct& jpeg_;
  ImagePart part_;
  PixelRect whole_;
  PixelRect area_;
};

}  // namespace

ImageHeader readJpegHeader(std::string_view file) {
  JpegSource source(file);
  const jpeg_decompress_struct& jpeg = source.readHeader(kExifMarker);
  return {{static_cast<int>(jpeg.image_width), static_cast<int>(jpeg.image_height)},
          orientationOfJpeg(jpeg),
          DCTSIZE};
}

StraightImage decodeJpeg(std::string_view file, const ImagePart& part) {
  return JpegReader(file, part).readImage();
}

}  // namespace offstage::renderer
