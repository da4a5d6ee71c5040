#include "renderer/image/codecs/webp/webp_xmp.hpp"

#include <webp/mux.h>

#include <memory>
#include <new>

#include "renderer/image/codecs/webp/webp_container.hpp"

namespace offstage::renderer {
namespace {

// It points into the file. Null if that is no whole WebP.
WebpMux openWebpChunks(std::string_view file) {
  const WebPData data = webpDataOf(file);
  return {WebPMuxCreate(&data, /*copy_data=*/0), WebPMuxDelete};
}

}  // namespace

std::string withWebpXmp(std::string_view webp, std::string_view xmp) {
  const auto mux = openWebpChunks(webp);
  const WebPData chunk = webpDataOf(xmp);
  WebPData whole{};
  const std::unique_ptr<WebPData, void (*)(WebPData*)> owner(&whole, WebPDataClear);
  if (WebPMuxSetChunk(mux.get(), "XMP ", &chunk, /*copy_data=*/0) != WEBP_MUX_OK ||
      WebPMuxAssemble(mux.get(), &whole) != WEBP_MUX_OK) {
    throw std::bad_alloc();  // Nothing else fails on a file that libwebp has just made.
  }
  return std::string(bytesOfWebpData(whole));
}

std::optional<std::string_view> findWebpXmp(std::string_view file) {
  WebPData chunk{};
  if (WebPMuxGetChunk(openWebpChunks(file).get(), "XMP ", &chunk) != WEBP_MUX_OK)
    return std::nullopt;
  return bytesOfWebpData(chunk);
}

}  // namespace offstage::renderer
