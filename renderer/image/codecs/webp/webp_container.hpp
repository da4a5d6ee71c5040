#pragma once

#include <webp/mux.h>

#include <memory>
#include <string_view>

// The layout of a WebP file, and the types in which libwebp takes its chunks.
namespace offstage::renderer {

constexpr size_t kWebpFileHead = 12;   // "RIFF", a size and "WEBP".
constexpr size_t kWebpChunkHead = 8;   // A type and a size.
constexpr size_t kWebpFrameHead = 16;  // What an ANMF chunk holds before the chunks of its pixels.

using WebpMux = std::unique_ptr<WebPMux, void (*)(WebPMux*)>;

inline WebPData webpDataOf(std::string_view bytes) {
  return {reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()};
}

inline std::string_view bytesOfWebpData(const WebPData& data) {
  return {reinterpret_cast<const char*>(data.bytes), data.size};
}

}  // namespace offstage::renderer
