#include <webp/mux.h>

#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "protocol/base/error.hpp"
#include "renderer/image/codecs/decoders.hpp"
#include "renderer/image/codecs/encoder.hpp"
#include "renderer/image/codecs/png.hpp"
#include "renderer/image/codecs/webp/webp_container.hpp"
#include "renderer/image/codecs/webp/webp_picture.hpp"
#include "renderer/image/ops/copy_area.hpp"

namespace offstage::renderer {
namespace {

// Unlike libwebp's own animation encoder, this one encodes a frame once, and keeps repeated frames.
class WebpAnimationEncoder final : public AnimationEncoder {
 public:
  WebpAnimationEncoder(const protocol::Output& output, protocol::Frames frames)
      : AnimationEncoder(output), frames_(std::move(frames)) {}

  std::optional<std::string> fileWith(const protocol::Output& setting, size_t mostBytes) override {
    const bool isOwnSetting =
        setting.quality == output().quality && setting.compression == output().compression;
    const WebpMux mux(WebPMuxNew(), WebPMuxDelete);
    size_t bytes = 0;
    int frame = 0;
    for (Piece& piece : pieces_) {
      std::string file;
      if (isOwnSetting && !piece.webp.empty()) {
        // Without `maxBytes` this is the only call, and memory is given back as it goes.
        file = output().maxBytes ? piece.webp : std::move(piece.webp);
      } else {
        const StraightImage pixels = decodePng(piece.png);
        file = encodeWebpArea(pixels, pixels.bounds(), setting);
      }
      bytes += leastBytesAsFrame(file);
      if (bytes > mostBytes) return std::nullopt;
      pushFrame(*mux, frame++, piece.area, file);
    }
    const WebPMuxAnimParams onTransparent{.bgcolor = 0,
                                          .loop_count = std::min(frames_.plays, UINT16_MAX)};
    check(WebPMuxSetAnimationParams(mux.get(), &onTransparent));
    WebPData data{};
    const std::unique_ptr<WebPData, void (*)(WebPData*)> owner(&data, WebPDataClear);
    check(WebPMuxAssemble(mux.get(), &data));
    return std::string(bytesOfWebpData(data));
  }

  size_t bytesSoFar() const override { return bytesSoFar_; }
  // The heads of a frame and of its pixels' chunk, and the shortest lossless stream.
  size_t leastBytesOfFrame() const override { return 24 + 8 + 6; }

 private:
  struct Piece {
    PixelRect area;
    std::string webp;  // With the output's setting, until the frames are over `maxBytes`.
    std::string png;   // If there is a `maxBytes`.
  };

  static void check(WebPMuxError status) {
    if (status == WEBP_MUX_OK) return;
    throw Error(ErrorCode::LimitExceeded, "the animation is too large for a WebP file", "/frames");
  }

  // A frame's head has 24 bytes, and that of the file which it replaces has up to 30.
  static size_t leastBytesAsFrame(const std::string& file) { return file.size() - 6; }

  int durationMs(int frame) const {
    constexpr long long kLongest = (1 << 24) - 1;
    // Rounding each frame's start, and not its length, keeps the speed right.
    const auto startMs = [&](int index) { return std::llround(index * 1000.0 / frames_.fps); };
    return static_cast<int>(
        std::min(kLongest, frames_.delays.empty() ? startMs(frame + 1) - startMs(frame)
                                                  : std::llround(1000 * frames_.delays.at(frame))));
  }

  void encode(const StraightImage& frame, const PixelRect& changed) override {
    checkWebpSize(frame.size());
    // The format needs even offsets. Whole lossy blocks also hide the seam.
    const int step = output().lossless ? 2 : 16;
    const auto roundDown = [&](int at) { return at / step * step; };
    Piece& piece = pieces_.emplace_back();
    piece.area = {roundDown(changed.left), roundDown(changed.top),
                  std::min(roundDown(changed.right + step - 1), frame.width),
                  std::min(roundDown(changed.bottom + step - 1), frame.height)};
    const std::optional<int> maxBytes = output().maxBytes;
    if (maxBytes) piece.png = encodeFastPng(copyOfArea(frame, piece.area), PngChannels::Rgba);
    if (maxBytes && std::cmp_greater(bytesSoFar_, *maxBytes)) return;
    piece.webp = encodeWebpArea(frame, piece.area, output());
    bytesSoFar_ += leastBytesAsFrame(piece.webp);
  }

  void pushFrame(WebPMux& mux, int frame, const PixelRect& area, const std::string& file) const {
    const WebPMuxFrameInfo info{.bitstream = webpDataOf(file),
                                .x_offset = area.left,
                                .y_offset = area.top,
                                .duration = durationMs(frame),
                                .id = WEBP_CHUNK_ANMF,
                                .dispose_method = WEBP_MUX_DISPOSE_NONE,
                                .blend_method = WEBP_MUX_NO_BLEND};
    check(WebPMuxPushFrame(&mux, &info, /*copy_data=*/1));
  }

  protocol::Frames frames_;
  std::vector<Piece> pieces_;
  size_t bytesSoFar_ = 0;
};

class WebpEncoder final : public Encoder {
 public:
  std::string encode(const StraightImage& image, const protocol::Output& output) const override {
    return encodeWebpArea(image, image.bounds(), output);
  }

  // How far back libwebp looks for copies. It does so in a lossy file too, whose alpha is lossless.
  std::optional<int> rowsOfContext(const protocol::Output& output) const override {
    return output.compression == protocol::Compression::Small ? 64 : 16;
  }

  double extraWorkPerPixel(const protocol::Output& output) const override {
    const bool small = output.compression == protocol::Compression::Small;
    if (output.lossless) return small ? 100 : 40;
    return small ? 25 : 10;
  }

  std::vector<protocol::Output> smallerSettings(protocol::Output output) const override {
    if (!output.lossless) return lowerQualities(output);
    if (output.compression == protocol::Compression::Small) return {};
    output.compression = protocol::Compression::Small;
    return {output};
  }

  std::unique_ptr<AnimationEncoder> startAnimation(const protocol::Output& output,
                                                   const protocol::Frames& frames) const override {
    return std::make_unique<WebpAnimationEncoder>(output, frames);
  }
};

}  // namespace

template <>
std::unique_ptr<Encoder> makeEncoder<protocol::ImageFormat::Webp>() {
  return std::make_unique<WebpEncoder>();
}

}  // namespace offstage::renderer
