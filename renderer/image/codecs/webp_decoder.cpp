#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>

#include "protocol/base/assert.hpp"
#include "protocol/base/error.hpp"
#include "renderer/image/codecs/decoders.hpp"
#include "renderer/image/ops/color_profile.hpp"

namespace offstage::renderer {
namespace {

class WebpReader {
 public:
  explicit WebpReader(std::string_view file) {
    const WebPData data{reinterpret_cast<const uint8_t*>(file.data()), file.size()};
    WebPDemuxState state{};
    chunks_.reset(WebPDemuxPartial(&data, &state));
    if (state == WEBP_DEMUX_DONE) return;
    throw Error(ErrorCode::InvalidAsset, "the WebP is damaged: its chunks are wrong or cut short");
  }

  ImageHeader readHeader() const {
    return {{static_cast<int>(WebPDemuxGetI(chunks_.get(), WEBP_FF_CANVAS_WIDTH)),
             static_cast<int>(WebPDemuxGetI(chunks_.get(), WEBP_FF_CANVAS_HEIGHT))},
            exifOrientation(exif())};
  }

  // The first frame of an animation may cover only a part of the canvas.
  StraightImage readImage() const {
    StraightImage image(readHeader().storedSize);
    WebPIterator frame{};
    const auto decodeFrame = [&] {
      OFFSTAGE_ASSERT(image.bounds().contains(
          PixelRect::fromSize(frame.x_offset, frame.y_offset, frame.width, frame.height)));
      uint8_t* corner = image.at(frame.x_offset, frame.y_offset);
      return WebPDecodeRGBAInto(frame.fragment.bytes, frame.fragment.size, corner,
                                image.row(image.height) - corner, static_cast<int>(image.stride()));
    };
    if (!WebPDemuxGetFrame(chunks_.get(), 1, &frame) || !decodeFrame()) {
      throw Error(ErrorCode::InvalidAsset,
                  "the WebP is damaged: its pixels are corrupt or cut short");
    }
    convertToSrgb(image, chunk("ICCP"));
    return image;
  }

 private:
  // Empty if there is none.
  std::string_view chunk(const char* name) const {
    WebPChunkIterator found{};
    WebPDemuxGetChunk(chunks_.get(), name, 1, &found);
    return {reinterpret_cast<const char*>(found.chunk.bytes), found.chunk.size};
  }

  // Some programs copy the block from a JPEG together with its prefix.
  std::string_view exif() const {
    const std::string_view block = chunk("EXIF");
    return block.starts_with(kExifPrefix) ? block.substr(kExifPrefix.size()) : block;
  }

  std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> chunks_{nullptr, WebPDemuxDelete};
};

}  // namespace

ImageHeader readWebpHeader(std::string_view file) { return WebpReader(file).readHeader(); }

StraightImage decodeWebp(std::string_view file, int /*shrink*/) {
  return WebpReader(file).readImage();
}

}  // namespace offstage::renderer
