#pragma once

#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "renderer/image/bitmap.hpp"
#include "tests/namespaces.hpp"

// These use libwebp alone, and none of our code.
namespace offstage {

inline WebPData webpData(std::string_view bytes) {
  return {reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()};
}

inline std::string takeWebp(WebPData data) {
  std::string file(reinterpret_cast<const char*>(data.bytes), data.size);
  WebPDataClear(&data);
  return file;
}

inline std::string webpFile(const StraightImage& image, bool lossless = true) {
  uint8_t* bytes = nullptr;
  const auto [width, height] = image.size();
  const size_t size = lossless
                          ? WebPEncodeLosslessRGBA(image.row(0), width, height, 4 * width, &bytes)
                          : WebPEncodeRGBA(image.row(0), width, height, 4 * width, 100, &bytes);
  return takeWebp({bytes, size});
}

inline std::string assembleWebp(WebPMux* mux) {
  WebPData data{};
  WebPMuxAssemble(mux, &data);
  WebPMuxDelete(mux);
  return takeWebp(data);
}

inline std::string withWebpChunk(const std::string& file, const char* name,
                                 std::string_view bytes) {
  const WebPData image = webpData(file);
  const WebPData chunk = webpData(bytes);
  WebPMux* mux = WebPMuxCreate(&image, 0);
  WebPMuxSetChunk(mux, name, &chunk, 0);
  return assembleWebp(mux);
}

struct PlayedWebp {
  explicit PlayedWebp(const std::string& file) {
    const WebPData data = webpData(file);
    WebPAnimDecoder* player = WebPAnimDecoderNew(&data, nullptr);
    if (!WebPAnimDecoderGetInfo(player, &info)) throw std::runtime_error("not a WebP: " + file);
    uint8_t* pixels = nullptr;
    for (int endMs = 0; WebPAnimDecoderGetNext(player, &pixels, &endMs);) {
      StraightImage& frame = frames.emplace_back(
          PixelSize{static_cast<int>(info.canvas_width), static_cast<int>(info.canvas_height)});
      std::copy_n(pixels, frame.byteSize(), frame.row(0));
      endsMs.push_back(endMs);
    }
    WebPAnimDecoderDelete(player);
  }

  WebPAnimInfo info{};
  std::vector<StraightImage> frames;
  std::vector<int> endsMs;
};

}  // namespace offstage
