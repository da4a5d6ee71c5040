#include <webp/decode.h>

#include "protocol/base/error.hpp"
#include "renderer/image/codecs/animation_file.hpp"
#include "renderer/image/codecs/byte_order.hpp"
#include "renderer/image/codecs/webp/webp_container.hpp"
#include "renderer/image/color/color_profile.hpp"

// libwebp's demuxer is not used here, as it walks a list from the start to reach each frame.
namespace offstage::renderer {
namespace {

FramePiece pieceOfWebpFrame(std::string_view frame) {
  const auto field = [&](size_t i) {
    return static_cast<int>(readLittleEndian32(frame.substr(3 * i, 3)));
  };
  const char flags = frame[kWebpFrameHead - 1];
  return {
      .area = PixelRect::fromSize(2 * field(0), 2 * field(1), field(2) + 1, field(3) + 1),
      .delay = field(4) / 1000.0,
      .afterwards = (flags & 1) != 0 ? FramePiece::Afterwards::Clear : FramePiece::Afterwards::Keep,
      .blends = (flags & 2) == 0};
}

// `shown` is all of the frame, unless the file is damaged.
StraightImage decodeWebpFrame(std::string_view frame, const PixelRect& shown) {
  const auto* data = reinterpret_cast<const uint8_t*>(frame.data()) + kWebpFrameHead;
  const size_t size = frame.size() - kWebpFrameHead;
  PixelSize coded;
  StraightImage image(sizeOf(shown));
  if (WebPGetInfo(data, size, &coded.width, &coded.height) == 0 || coded != image.size() ||
      WebPDecodeRGBAInto(data, size, image.row(0), image.byteSize(),
                         static_cast<int>(image.stride())) == nullptr) {
    throw Error(ErrorCode::InvalidAsset, "the WebP is damaged: a frame is corrupt");
  }
  return image;
}

}  // namespace

AnimationFile readWebpAnimation(std::string_view file) {
  if (file.size() < kWebpFileHead) return {};
  const size_t stated = kWebpChunkHead + readLittleEndian32(file.substr(4, 4));
  AnimationFile animation;
  std::vector<std::string_view> frames;
  std::string_view profile;
  bool isAnimated = false;
  size_t at = kWebpFileHead;
  while (at + kWebpChunkHead <= std::min(stated, file.size())) {
    const std::string_view type = file.substr(at, 4);
    const size_t size = readLittleEndian32(file.substr(at + 4, 4));
    const std::string_view data = file.substr(at + kWebpChunkHead, size);
    if (type == "ICCP") profile = data;
    if (type == "ANIM" && data.size() >= 6) {
      isAnimated = true;
      animation.plays = static_cast<int>(readLittleEndian32(data.substr(4, 2)));
    }
    if (type == "ANMF") {
      if (data.size() < size || size < kWebpFrameHead ||
          frames.size() == AnimationFile::kMostPieces)
        break;
      frames.push_back(data);
      animation.pieces.push_back(pieceOfWebpFrame(data));
    }
    at += kWebpChunkHead + size + size % 2;
  }
  animation.isCutShort = isAnimated && at + kWebpChunkHead <= stated;
  animation.decode = [frames = std::move(frames), profile](size_t piece, const PixelRect& shown) {
    StraightImage image = decodeWebpFrame(frames.at(piece), shown);
    convertToSrgb(image, profile);
    return image;
  };
  return animation;
}

}  // namespace offstage::renderer
