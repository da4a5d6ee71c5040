#include "renderer/image/codecs/webp/webp_picture.hpp"

#include <fmt/core.h>
#include <webp/encode.h>

#include <memory>

#include "protocol/base/assert.hpp"
#include "protocol/base/error.hpp"

namespace offstage::renderer {
namespace {

WebPConfig webpConfigFor(const protocol::Output& output) {
  const bool small = output.compression == protocol::Compression::Small;
  WebPConfig config;
  WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, static_cast<float>(output.quality));
  config.method = small ? 4 : 2;
  if (output.lossless) WebPConfigLosslessPreset(&config, small ? 5 : 1);
  config.exact = output.lossless;
  return config;
}

int appendWebpBytes(const uint8_t* bytes, size_t count, const WebPPicture* picture) {
  static_cast<std::string*>(picture->custom_ptr)
      ->append(reinterpret_cast<const char*>(bytes), count);
  return 1;
}

}  // namespace

void checkWebpSize(PixelSize size) {
  if (std::max(size.width, size.height) <= WEBP_MAX_DIMENSION) return;
  throw Error(ErrorCode::LimitExceeded,
              fmt::format("the output is {}x{}, but WebP holds at most {} pixels on a side; use {}",
                          size.width, size.height, WEBP_MAX_DIMENSION,
                          protocol::formatNamesOtherThan(protocol::ImageFormat::Webp)),
              size.width > WEBP_MAX_DIMENSION ? "/width" : "/height");
}

std::string encodeWebpArea(const StraightImage& image, const PixelRect& area,
                           const protocol::Output& output) {
  OFFSTAGE_ASSERT(image.bounds().contains(area));
  checkWebpSize(image.size());
  const WebPConfig config = webpConfigFor(output);
  std::string file;
  WebPPicture picture;
  WebPPictureInit(&picture);
  const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> owner(&picture, WebPPictureFree);
  picture.use_argb = output.lossless;
  picture.width = area.width();
  picture.height = area.height();
  picture.writer = appendWebpBytes;
  picture.custom_ptr = &file;
  if (!WebPPictureImportRGBA(&picture, image.at(area.left, area.top),
                             static_cast<int>(image.stride())) ||
      !WebPEncode(&config, &picture)) {
    throw Error(ErrorCode::LimitExceeded,
                fmt::format("no WebP can be made of {}x{} pixels with this much detail (libwebp "
                            "error {}); lower the quality, or use {}",
                            image.width, image.height, static_cast<int>(picture.error_code),
                            protocol::formatNamesOtherThan(protocol::ImageFormat::Webp)),
                "/output");
  }
  return file;
}

}  // namespace offstage::renderer
