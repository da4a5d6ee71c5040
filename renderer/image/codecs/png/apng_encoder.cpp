#include <cmath>
#include <vector>

#include "protocol/base/assert.hpp"
#include "renderer/image/codecs/decoders.hpp"
#include "renderer/image/codecs/png.hpp"
#include "renderer/image/codecs/png_chunks.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/ops/copy_area.hpp"
#include "renderer/image/palette/quantizer.hpp"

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
  ApngEncoder(const protocol::Output& output, protocol::Frames frames)
      : AnimationEncoder(output),
        keepsSmall_(isSmall(output) && !output.maxBytes),
        mayUsePalette_(output.colors || (output.maxBytes && !output.lossless)),
        frames_(std::move(frames)) {}

  std::optional<std::string> fileWith(const protocol::Output& setting, size_t mostBytes) override {
    OFFSTAGE_ASSERT(!pieces_.empty() && (mayUsePalette_ || !setting.colors));
    // The frames share one palette, which can only be chosen after the last.
    std::optional<Palette> palette;
    if (setting.colors) palette = quantizer_.palette(*setting.colors);
    std::string file;
    file.reserve(std::min(mostBytes, bytesOfPieces_ + bytesOfPieces_ / 4096 + 64 * pieces_.size()));
    uint32_t sequence = 0;
    for (Piece& piece : pieces_) {
      // Without `maxBytes` this is the only call, and memory is given back as it goes.
      std::optional<std::string> png = output().maxBytes ? piece.png : std::move(piece.png);
      const size_t room = mostBytes - file.size() + kLongestHead;
      if (palette) {
        png = encodePalettePng(decodePng(*png), *palette, room);
      } else if (isSmall(setting) && !keepsSmall_) {
        png = encodeSmallPng(decodePng(*png), channels_, room);
      }
      if (!png || pieces_.size() == 1) return png;
      appendFrame(file, &piece - pieces_.data(), *png, sequence);
      if (file.size() > mostBytes) return std::nullopt;
    }
    appendPngChunk(file, "IEND", "");
    return file;
  }

  size_t bytesSoFar() const override { return bytesOfPieces_; }
  // An fcTL, and an fdAT with the shortest zlib stream.
  size_t leastBytesOfFrame() const override { return 38 + 16 + 8; }

 private:
  // What a piece has besides its data, with a whole palette.
  static constexpr size_t kLongestHead = 1200;

  struct Piece {
    PixelRect area;
    std::string png;
  };

  static bool isSmall(const protocol::Output& setting) {
    return setting.compression == protocol::Compression::Small && !setting.colors;
  }

  void encode(const StraightImage& frame, const PixelRect& changed) override {
    if (sizeOf(changed) == frame.size()) return addPiece(changed, frame);
    addPiece(changed, copyOfArea(frame, changed));
  }

  void addPiece(const PixelRect& area, const StraightImage& pixels) {
    if (mayUsePalette_) quantizer_.add(pixels);
    if (channels_ == PngChannels::Rgb && !isOpaque(pixels)) addAlphaChannel();
    pieces_.push_back({area, encodePiece(pixels)});
  }

  std::string encodePiece(const StraightImage& pixels) {
    std::string png = keepsSmall_ ? encodeSmallPng(pixels, channels_, kAnySize).value_or("")
                                  : encodeFastPng(pixels, channels_);
    bytesOfPieces_ += png.size();
    return png;
  }

  // All frames share one header, so the first with alpha has the earlier ones written again.
  void addAlphaChannel() {
    channels_ = PngChannels::Rgba;
    bytesOfPieces_ = 0;
    for (Piece& piece : pieces_) piece.png = encodePiece(decodePng(piece.png));
  }

  std::string delayOf(size_t frame) const {
    if (frames_.delays.empty()) return apngDelay(frames_.fps);
    const double seconds = frames_.delays.at(frame);
    return seconds > 0 ? apngDelay(1 / seconds) : bigEndian16(0) + bigEndian16(1);
  }

  // The first frame also starts the file.
  void appendFrame(std::string& file, size_t index, std::string_view png,
                   uint32_t& sequence) const {
    constexpr char kKeepAfterwards = 0;
    constexpr char kReplacePixels = 0;
    const PixelRect& area = pieces_[index].area;
    const bool first = index == 0;
    if (first) {
      file.append(kPngFileStart);
      for (const char* type : {"IHDR", "PLTE", "tRNS"}) {
        for (const auto data : pngChunksOf(png, type)) appendPngChunk(file, type, data);
      }
      appendPngChunk(file, "acTL", bigEndian32(pieces_.size()) + bigEndian32(frames_.plays));
    }
    appendPngChunk(file, "fcTL",
                   bigEndian32(sequence++) + bigEndian32(area.width()) +
                       bigEndian32(area.height()) + bigEndian32(area.left) + bigEndian32(area.top) +
                       delayOf(index) + kKeepAfterwards + kReplacePixels);
    for (const std::string_view data : pngChunksOf(png, "IDAT")) {
      if (first) {
        appendPngChunk(file, "IDAT", data);
      } else {
        appendPngChunk(file, "fdAT", bigEndian32(sequence++).append(data));
      }
    }
  }

  bool keepsSmall_;  // With `maxBytes`, the slow compression waits until it can be given up.
  bool mayUsePalette_;
  Quantizer quantizer_;
  protocol::Frames frames_;
  PngChannels channels_ = PngChannels::Rgb;
  std::vector<Piece> pieces_;
  size_t bytesOfPieces_ = 0;
};

}  // namespace

std::unique_ptr<AnimationEncoder> makeApngEncoder(const protocol::Output& output,
                                                  const protocol::Frames& frames) {
  return std::make_unique<ApngEncoder>(output, frames);
}

}  // namespace offstage::renderer
