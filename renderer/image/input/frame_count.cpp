#include "renderer/image/input/frame_count.hpp"

#include <gif_lib.h>
#include <webp/demux.h>

#include <algorithm>
#include <memory>

#include "renderer/image/codecs/heif/heif_picture.hpp"
#include "renderer/image/codecs/png_chunks.hpp"

namespace offstage::renderer {
namespace {

size_t countPngFrames(std::string_view file) {
  if (pngChunksOf(file, "acTL").empty()) return 1;
  const std::vector<std::string_view> frames = pngChunksOf(file, "fcTL");
  const std::vector<std::string_view> pixels = pngChunksOf(file, "IDAT");
  if (frames.empty() || pixels.empty()) return 1;
  // A still picture that comes before the first frame is no part of the animation.
  return frames.size() + (pixels.front().data() < frames.front().data() ? 1 : 0);
}

size_t countWebpFrames(std::string_view file) {
  const WebPData data{reinterpret_cast<const uint8_t*>(file.data()), file.size()};
  WebPDemuxState state{};
  const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> chunks(WebPDemuxPartial(&data, &state),
                                                                    WebPDemuxDelete);
  return chunks ? WebPDemuxGetI(chunks.get(), WEBP_FF_FRAME_COUNT) : 1;
}

bool skipGifRecord(GifFileType* gif, GifRecordType type) {
  const bool isFrame = type == IMAGE_DESC_RECORD_TYPE;
  int code = 0;
  GifByteType* block = nullptr;
  int status = isFrame ? DGifGetImageHeader(gif) : DGifGetExtension(gif, &code, &block);
  if (isFrame && status == GIF_OK) status = DGifGetCodeNext(gif, &block);
  while (status == GIF_OK && block != nullptr) status = DGifGetExtensionNext(gif, &block);
  return status == GIF_OK;
}

size_t countGifFrames(std::string_view unread) {
  const auto read = [](GifFileType* gif, GifByteType* to, int count) {
    auto& rest = *static_cast<std::string_view*>(gif->UserData);
    const size_t copied = rest.copy(reinterpret_cast<char*>(to), count);
    rest.remove_prefix(copied);
    return static_cast<int>(copied);
  };
  int error = 0;
  const std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif(
      DGifOpen(&unread, read, &error), [](GifFileType* open) { DGifCloseFile(open, nullptr); });
  size_t frames = 0;
  GifRecordType type{};
  while (gif && DGifGetRecordType(gif.get(), &type) == GIF_OK && type != TERMINATE_RECORD_TYPE &&
         skipGifRecord(gif.get(), type)) {
    if (type == IMAGE_DESC_RECORD_TYPE) ++frames;
  }
  return frames;
}

}  // namespace

size_t countImageFrames(std::string_view file) {
  size_t frames = 1;
  if (file.starts_with(kPngFileStart)) frames = countPngFrames(file);
  if (file.starts_with("RIFF")) frames = countWebpFrames(file);
  if (file.starts_with("GIF8")) frames = countGifFrames(file);
  if (file.size() > 8 && file.substr(4, 4) == "ftyp") frames = countHeifFrames(file);
  return std::max<size_t>(frames, 1);
}

}  // namespace offstage::renderer
