#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "protocol/base/error.hpp"
#include "renderer/image/codecs/encoder.hpp"
#include "renderer/image/codecs/jpeg/jpeg_file_writer.hpp"
#include "renderer/image/codecs/kernels/encoder_kernels.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

OFFSTAGE_VECTORIZED void flattenOnWhite(uint8_t* pixels, size_t bytes) {
  for (size_t at = 0; at < bytes; at += 4) {
    const uint16_t alpha = pixels[at + 3];
    // Alpha changes too, which suits the vectoriser, and is not read again.
    for (size_t channel = at; channel < at + 4; ++channel) {
      const uint16_t product = (255 - pixels[channel]) * alpha + 128;
      pixels[channel] = 255 - ((product + (product >> 8)) >> 8);
    }
  }
}

// The example tables of the standard's annex K, scaled as libjpeg scales them.
JpegQuantization quantizationFor(int quality) {
  // From this quality up, colour at half resolution would lose more than quantising does.
  constexpr int kFullChromaQuality = 90;
  // clang-format off
  constexpr std::array<uint8_t, 64> kLuma{
      16, 11, 10, 16,  24,  40,  51,  61,
      12, 12, 14, 19,  26,  58,  60,  55,
      14, 13, 16, 24,  40,  57,  69,  56,
      14, 17, 22, 29,  51,  87,  80,  62,
      18, 22, 37, 56,  68, 109, 103,  77,
      24, 35, 55, 64,  81, 104, 113,  92,
      49, 64, 78, 87, 103, 121, 120, 101,
      72, 92, 95, 98, 112, 100, 103,  99};
  constexpr std::array<uint8_t, 16> kChromaCorner{
      17, 18, 24, 47,
      18, 21, 26, 66,
      24, 26, 56, 99,
      47, 66, 99, 99};
  // clang-format on
  OFFSTAGE_ASSERT(quality >= 1 && quality <= 100);
  const int percent = quality < 50 ? 5000 / quality : 200 - 2 * quality;
  const auto scaled = [&](int step) { return std::clamp((step * percent + 50) / 100, 1, 255); };
  JpegQuantization quantization{.unitSide = quality >= kFullChromaQuality ? 8 : 16};
  for (size_t i = 0; i < kLuma.size(); ++i) {
    quantization.steps[0][i] = scaled(kLuma[i]);
    quantization.steps[1][i] = scaled(i < 32 && i % 8 < 4 ? kChromaCorner[i / 8 * 4 + i % 8] : 99);
  }
  return quantization;
}

// Holds tokens until all are counted, so that the Huffman codes can be fitted to them.
class JpegWriter {
 public:
  JpegWriter(PixelSize size, int quality)
      : size_(size),
        quantization_(quantizationFor(quality)),
        // NOLINTNEXTLINE(modernize-avoid-c-arrays)
        tokens_(std::make_unique_for_overwrite<JpegToken[]>(room())) {}

  // All but the last rows of the picture must fill whole units.
  void add(const StraightImage& rows) {
    for (int top = 0; top < rows.height; top += quantization_.unitSide) {
      const std::span tokens = fastestEncoderKernels().tokenizeUnits(
          rows, top, quantization_, tally_, {tokens_.get(), room()});
      held_.emplace_back(tokens.begin(), tokens.end());
      tokensSoFar_ += tokens.size();
      if (tokensSoFar_ > kMostHeldTokens) writeHeld();
    }
  }

  std::string finish() {
    writeHeld();
    return file_->finish();
  }

 private:
  // This bounds the memory. The rest of a larger picture takes the codes of its top.
  static constexpr size_t kMostHeldTokens = 4 << 20;

  size_t room() const { return mostJpegTokens(size_.width, quantization_.unitSide); }

  void writeHeld() {
    if (!file_) file_.emplace(size_, quantization_, tally_, tokensSoFar_ <= kMostHeldTokens);
    for (const std::vector<JpegToken>& tokens : held_) file_->add(tokens);
    held_.clear();
  }

  PixelSize size_;
  JpegQuantization quantization_;
  std::unique_ptr<JpegToken[]> tokens_;  // NOLINT(modernize-avoid-c-arrays): left uninitialised.
  JpegTally tally_;
  std::vector<std::vector<JpegToken>> held_;
  size_t tokensSoFar_ = 0;
  std::optional<JpegFileWriter> file_;
};

class JpegEncoder final : public Encoder {
 public:
  std::string encode(const StraightImage& image, const protocol::Output& output) const override {
    ImageBands bands(image);
    return encodeBands(bands, output);
  }

  std::string encodeBands(BandSource& bands, const protocol::Output& output) const override {
    constexpr int kLongestSide = 65'500;  // What libjpeg reads.
    if (std::max(bands.size().width, bands.size().height) > kLongestSide) {
      throw Error(
          ErrorCode::LimitExceeded,
          fmt::format("no JPEG can be made: its sides have at most {} pixels", kLongestSide));
    }
    OFFSTAGE_ASSERT(bands.bandRows() % kLargestUnit == 0);
    JpegWriter writer(bands.size(), output.quality);
    for (int index = 0; index < bands.bandCount(); ++index) {
      const std::shared_ptr<const Band> band = bands.band(index);
      if (band->opaque) {
        writer.add(band->pixels);
      } else {
        StraightImage rows = band->pixels;
        flattenOnWhite(rows.bytes.data(), rows.bytes.size());
        writer.add(rows);
      }
    }
    return writer.finish();
  }

  std::optional<int> rowsOfContext(const protocol::Output& /*output*/) const override {
    return kLargestUnit;
  }

  double extraWorkPerPixel(const protocol::Output& /*output*/) const override { return 0; }

  std::vector<protocol::Output> smallerSettings(protocol::Output output) const override {
    return lowerQualities(output);
  }

 private:
  static constexpr int kLargestUnit = 16;
};

}  // namespace

template <>
std::unique_ptr<Encoder> makeEncoder<protocol::ImageFormat::Jpeg>() {
  return std::make_unique<JpegEncoder>();
}

}  // namespace offstage::renderer
