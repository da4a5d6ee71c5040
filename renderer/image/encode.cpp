#include "renderer/image/encode.hpp"

#include "renderer/image/alpha.hpp"
#include "renderer/image/codecs.hpp"

namespace offstage {

std::string encodeImage(const StraightImage& image, const Output& output) {
  if (output.format == ImageFormat::Jpeg) return encodeJpeg(image, output.quality);
  const PngChannels channels = isOpaque(image) ? PngChannels::Rgb : PngChannels::Rgba;
  return output.compression == Compression::Small ? encodeSmallPng(image, channels)
                                                  : encodeFastPng(image, channels);
}

std::string_view extensionOf(ImageFormat format) {
  return format == ImageFormat::Jpeg ? ".jpg" : ".png";
}

std::string_view mediaTypeOf(ImageFormat format) {
  return format == ImageFormat::Jpeg ? "image/jpeg" : "image/png";
}

}  // namespace offstage
