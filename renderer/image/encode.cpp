#include "renderer/image/encode.hpp"

#include "renderer/image/codecs.hpp"

namespace offstage {

std::string encodeImage(const StraightImage& image, const Output& output) {
  if (output.format == ImageFormat::Jpeg) return encodeJpeg(image, output.quality);
  return output.compression == Compression::Small ? encodeSmallPng(image) : encodeFastPng(image);
}

std::string_view mediaTypeOf(ImageFormat format) {
  return format == ImageFormat::Jpeg ? "image/jpeg" : "image/png";
}

}  // namespace offstage
