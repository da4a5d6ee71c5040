#include "renderer/image/output/encode.hpp"

#include <array>

#include "renderer/image/codecs/codecs.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/ops/quantizer.hpp"

namespace offstage::renderer {
namespace {

struct FormatNames {
  std::string_view extension;
  std::string_view mediaType;
};

// In the order of ImageFormat.
constexpr auto kFormatNames = std::to_array<FormatNames>(
    {{".png", "image/png"}, {".jpg", "image/jpeg"}, {".webp", "image/webp"}});

}  // namespace

std::string encodeImage(const StraightImage& image, const protocol::Output& output) {
  if (output.format == protocol::ImageFormat::Jpeg) return encodeJpeg(image, output.quality);
  if (output.format == protocol::ImageFormat::Webp) return encodeWebp(image, output);
  if (output.colors) {
    Quantizer quantizer;
    quantizer.add(image);
    return encodePalettePng(image, quantizer.palette(*output.colors));
  }
  const PngChannels channels = isOpaque(image) ? PngChannels::Rgb : PngChannels::Rgba;
  return output.compression == protocol::Compression::Small ? encodeSmallPng(image, channels)
                                                            : encodeFastPng(image, channels);
}

std::string_view extensionOf(protocol::ImageFormat format) {
  return kFormatNames[static_cast<size_t>(format)].extension;
}

std::string_view mediaTypeOf(protocol::ImageFormat format) {
  return kFormatNames[static_cast<size_t>(format)].mediaType;
}

}  // namespace offstage::renderer
