#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>
#include <string>
#include <utility>

#include "protocol/base/assert.hpp"
#include "protocol/base/error.hpp"
#include "renderer/image/codecs/byte_order.hpp"
#include "renderer/image/codecs/decoders.hpp"
#include "renderer/image/codecs/webp/webp_container.hpp"
#include "renderer/image/color/color_profile.hpp"
#include "renderer/image/ops/copy_area.hpp"

namespace offstage::renderer {
namespace {

// The chunks that a still picture needs, as far as they are there, with their sizes put right.
// Pixels that are cut get `filler` added. `inFrame`: they are those of one frame of an animation.
std::string mendedWebpChunks(std::string_view chunks, std::string_view filler,
                             bool inFrame = false) {
  std::string mended;
  bool hasFrame = inFrame;
  while (chunks.size() > kWebpChunkHead) {
    const std::string_view type = chunks.substr(0, 4);
    const size_t size = readLittleEndian32(chunks.substr(4));
    std::string data(chunks.substr(kWebpChunkHead, size));
    chunks.remove_prefix(std::min(kWebpChunkHead + size + size % 2, chunks.size()));
    if (type == "ANMF") {
      if (std::exchange(hasFrame, true) || data.size() < kWebpFrameHead) continue;
      data = data.substr(0, kWebpFrameHead) +
             mendedWebpChunks(data.substr(kWebpFrameHead), filler, true);
    } else if (data.size() < size && type.starts_with("VP8")) {
      data += filler;
    }
    mended.append(type).append(littleEndian32(data.size())).append(data);
    mended.append(data.size() % 2, '\0');
  }
  return mended;
}

[[noreturn]] void refuseWebpPixels() {
  throw Error(ErrorCode::InvalidAsset, "the WebP is damaged: its pixels are corrupt or cut short");
}

class WebpReader {
 public:
  explicit WebpReader(std::string_view file, std::string_view filler = {}) {
    if (open(file)) return;
    const std::string chunks = mendedWebpChunks(file.substr(kWebpFileHead), filler);
    mended_ = "RIFF" + littleEndian32(4 + chunks.size()) + "WEBP" + chunks;
    if (open(mended_)) return;
    throw Error(ErrorCode::InvalidAsset, "the WebP is damaged: its chunks are wrong or cut short");
  }
  WebpReader(const WebpReader&) = delete;
  WebpReader& operator=(const WebpReader&) = delete;

  std::string_view profile() const { return chunk("ICCP"); }
  bool isMended() const { return !mended_.empty(); }
  ImageHeader readHeader() const {
    return {.storedSize = size(), .orientation = exifOrientation(exif()), .hasAlpha = hasAlpha()};
  }

  PixelSize size() const {
    return {static_cast<int>(WebPDemuxGetI(chunks_.get(), WEBP_FF_CANVAS_WIDTH)),
            static_cast<int>(WebPDemuxGetI(chunks_.get(), WEBP_FF_CANVAS_HEIGHT))};
  }

  StraightImage readImage(const PixelRect& area) const {
    WebPIterator frame{};
    if (!WebPDemuxGetFrame(chunks_.get(), 1, &frame)) refuseWebpPixels();
    // The first frame of an animation may cover only a part of the canvas.
    const auto placed =
        PixelRect::fromSize(frame.x_offset, frame.y_offset, frame.width, frame.height);
    const PixelRect shown = placed.intersected(area);
    if (shown.empty()) return StraightImage(sizeOf(area));
    StraightImage piece = readFrame(frame, shown.moved(-placed.left, -placed.top));
    if (shown == area) return piece;
    StraightImage image(sizeOf(area));
    copyArea(piece, piece.bounds(), image, shown.left - area.left, shown.top - area.top);
    return image;
  }

 private:
  bool open(std::string_view file) {
    const WebPData data = webpDataOf(file);
    WebPDemuxState state{};
    chunks_.reset(WebPDemuxPartial(&data, &state));
    return state == WEBP_DEMUX_DONE;
  }

  // Encoders set the flag by the frames' own pixels, though the canvas round one is transparent.
  bool hasAlpha() const {
    if ((WebPDemuxGetI(chunks_.get(), WEBP_FF_FORMAT_FLAGS) & ALPHA_FLAG) != 0) return true;
    WebPIterator first{};
    return WebPDemuxGetFrame(chunks_.get(), 1, &first) != 0 &&
           PixelSize{first.width, first.height} != size();
  }

  static StraightImage readFrame(const WebPIterator& frame, const PixelRect& area) {
    // libwebp crops at even places, and smooths colour differently at the edges of a crop.
    constexpr int kMargin = 4;
    PixelRect read = area.inflated(kMargin).intersected({0, 0, frame.width, frame.height});
    read.left -= read.left % 2;
    read.top -= read.top % 2;
    StraightImage image(sizeOf(read));
    WebPDecoderConfig config;
    const bool sameVersion = WebPInitDecoderConfig(&config) != 0;
    OFFSTAGE_ASSERT(sameVersion);
    config.options.use_cropping = 1;
    config.options.crop_left = read.left;
    config.options.crop_top = read.top;
    config.options.crop_width = read.width();
    config.options.crop_height = read.height();
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = {image.row(0), static_cast<int>(image.stride()), image.byteSize()};
    if (WebPDecode(frame.fragment.bytes, frame.fragment.size, &config) != VP8_STATUS_OK) {
      refuseWebpPixels();
    }
    return croppedTo(std::move(image), area.moved(-read.left, -read.top));
  }

  // Empty if there is none.
  std::string_view chunk(const char* name) const {
    WebPChunkIterator found{};
    WebPDemuxGetChunk(chunks_.get(), name, 1, &found);
    return bytesOfWebpData(found.chunk);
  }

  // Some programs copy the block from a JPEG together with its prefix.
  std::string_view exif() const {
    const std::string_view block = chunk("EXIF");
    return block.starts_with(kExifPrefix) ? block.substr(kExifPrefix.size()) : block;
  }

  std::string mended_;  // Stands in for a file that libwebp refuses as it is.
  std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> chunks_{nullptr, WebPDemuxDelete};
};

}  // namespace

ImageHeader readWebpHeader(std::string_view file) { return WebpReader(file).readHeader(); }

StraightImage decodeWebp(std::string_view file, const ImagePart& part) {
  const WebpReader reader(file);
  const PixelRect area = part.areaIn(reader.size());
  StraightImage image = reader.readImage(area);
  // libwebp takes a missing byte or two as zeros. Pixels that depend on them differ with ones.
  if (reader.isMended() && WebpReader(file, "\xff\xff\xff\xff").readImage(area) != image) {
    refuseWebpPixels();
  }
  if (!part.keepsValues) convertToSrgb(image, reader.profile());
  return image;
}

}  // namespace offstage::renderer
