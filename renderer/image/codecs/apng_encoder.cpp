#include <cmath>
#include <vector>

#include "protocol/base/assert.hpp"
#include "renderer/image/codecs/decoders.hpp"
#include "renderer/image/codecs/png.hpp"
#include "renderer/image/codecs/png_chunks.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/ops/copy_area.hpp"
#include "renderer/image/ops/quantizer.hpp"

namespace offstage::renderer {
namespace {

// A frame lasts a fraction of two 16-bit numbers: the last convergent of 1 / fps that fits. That is
// exact for 24, for 29.97 and for 30000 / 1001.
std::string apngDelay(double fps) {
  constexpr double kLargest = UINT16_MAX;
  struct Fraction {
    double seconds;
    double frames;
  };
  double rest = std::clamp(fps, 1 / kLargest, kLargest);
  Fraction earlier{1, 0};
  Fraction best{0, 1};
  while (true) {
    // Rounding may leave a whole term just short.
    const double term = std::floor(rest + 1e-7);
    const Fraction next{term * best.seconds + earlier.seconds, term * best.frames + earlier.frames};
    if (next.seconds > kLargest || next.frames > kLargest) break;
    earlier = best;
    best = next;
    if (rest - term < 1e-7) break;
    rest = 1 / (rest - term);
  }
  return bigEndian16(static_cast<uint16_t>(best.seconds)) +
         bigEndian16(static_cast<uint16_t>(best.frames));
}

// Keeps each changed area as a PNG file of its own, and joins their data at the end.
class ApngEncoder final : public AnimationEncoder {
 public:
  ApngEncoder(const protocol::Output& output, double fps)
      : encodePng_(output.compression == protocol::Compression::Small && !output.colors
                       ? encodeSmallPng
                       : encodeFastPng),
        colors_(output.colors),
        delay_(apngDelay(fps)) {}

  std::string finish() override {
    OFFSTAGE_ASSERT(!pieces_.empty());
    if (colors_) applyPalette();
    if (pieces_.size() == 1) return std::move(pieces_.front().png);
    std::string file(kPngFileStart);
    file.reserve(mostBytes());
    for (const char* type : {"IHDR", "PLTE", "tRNS"}) {
      for (const auto data : pngChunksOf(pieces_.front().png, type))
        appendPngChunk(file, type, data);
    }
    constexpr uint32_t kPlayForEver = 0;
    appendPngChunk(file, "acTL", bigEndian32(pieces_.size()) + bigEndian32(kPlayForEver));
    for (Piece& piece : pieces_) {
      appendPngChunk(file, "fcTL", frameControl(piece.area));
      const std::string png = std::move(piece.png);
      for (const std::string_view data : pngChunksOf(png, "IDAT")) {
        if (&piece == pieces_.data()) {
          appendPngChunk(file, "IDAT", data);
        } else {
          appendPngChunk(file, "fdAT", bigEndian32(sequence_++).append(data));
        }
      }
    }
    appendPngChunk(file, "IEND", "");
    return file;
  }

 private:
  struct Piece {
    PixelRect area;
    std::string png;
  };

  void encode(const StraightImage& frame, const PixelRect& changed) override {
    if (sizeOf(changed) == frame.size()) return addPiece(changed, frame);
    addPiece(changed, copyOfArea(frame, changed));
  }

  void addPiece(const PixelRect& area, const StraightImage& pixels) {
    if (colors_) quantizer_.add(pixels);
    if (channels_ == PngChannels::Rgb && !isOpaque(pixels)) addAlphaChannel();
    pieces_.push_back({area, encodePng_(pixels, channels_)});
  }

  // All frames share one header, so the first with alpha has the earlier ones written again.
  void addAlphaChannel() {
    channels_ = PngChannels::Rgba;
    for (Piece& piece : pieces_) piece.png = encodePng_(decodePng(piece.png, 1), channels_);
  }

  // They share one palette too, which can only be chosen after the last.
  void applyPalette() {
    const Palette palette = quantizer_.palette(*colors_);
    for (Piece& piece : pieces_) piece.png = encodePalettePng(decodePng(piece.png, 1), palette);
  }

  std::string frameControl(const PixelRect& area) {
    constexpr char kKeepAfterwards = 0;
    constexpr char kReplacePixels = 0;
    return bigEndian32(sequence_++) + bigEndian32(area.width()) + bigEndian32(area.height()) +
           bigEndian32(area.left) + bigEndian32(area.top) + delay_ + kKeepAfterwards +
           kReplacePixels;
  }

  // An upper bound: a piece loses its header, and gains an fcTL and four bytes for each chunk.
  size_t mostBytes() const {
    size_t bytes = 0;
    for (const Piece& piece : pieces_) bytes += piece.png.size() + piece.png.size() / 4096 + 64;
    return bytes;
  }

  std::string (*encodePng_)(const StraightImage&, PngChannels);
  std::optional<int> colors_;
  Quantizer quantizer_;
  std::string delay_;
  PngChannels channels_ = PngChannels::Rgb;
  std::vector<Piece> pieces_;
  uint32_t sequence_ = 0;
};

}  // namespace

std::unique_ptr<AnimationEncoder> makeApngEncoder(const protocol::Output& output, double fps) {
  return std::make_unique<ApngEncoder>(output, fps);
}

}  // namespace offstage::renderer
