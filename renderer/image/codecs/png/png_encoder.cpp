#include "renderer/image/codecs/encoder.hpp"
#include "renderer/image/codecs/png.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/palette/quantizer.hpp"

namespace offstage::renderer {
namespace {

class PngEncoder final : public Encoder {
 public:
  std::string encode(const StraightImage& image, const protocol::Output& output) const override {
    return encodeWithin(image, output, kAnySize).value_or("");
  }

  std::string encodeBands(BandSource& bands, const protocol::Output& output) const override {
    if (output.colors || output.compression == protocol::Compression::Small) {
      return Encoder::encodeBands(bands, output);
    }
    return encodeFastPng(bands);
  }

  std::optional<std::string> encodeWithin(const StraightImage& image,
                                          const protocol::Output& output,
                                          size_t mostBytes) const override {
    if (output.colors) {
      Quantizer quantizer;
      quantizer.add(image);
      return encodePalettePng(image, quantizer.palette(*output.colors), mostBytes,
                              output.compression);
    }
    const PngChannels channels = isOpaque(image) ? PngChannels::Rgb : PngChannels::Rgba;
    return output.compression == protocol::Compression::Small
               ? encodeSmallPng(image, channels, mostBytes)
               : encodeFastPng(image, channels);
  }

  double extraWorkPerPixel(const protocol::Output& output) const override {
    if (output.compression == protocol::Compression::Small) return 40;
    return output.colors ? 25 : 0;
  }

  // Better compression first, then fewer and fewer colours.
  std::vector<protocol::Output> smallerSettings(protocol::Output output) const override {
    std::vector<protocol::Output> settings;
    if (output.compression == protocol::Compression::Fast && !output.colors) {
      settings.emplace_back(output).compression = protocol::Compression::Small;
    }
    if (output.lossless) return settings;
    std::ranges::copy(fewerColors(output), std::back_inserter(settings));
    return settings;
  }

  std::unique_ptr<AnimationEncoder> startAnimation(const protocol::Output& output,
                                                   const protocol::Frames& frames) const override {
    return makeApngEncoder(output, frames);
  }
};

}  // namespace

template <>
std::unique_ptr<Encoder> makeEncoder<protocol::ImageFormat::Png>() {
  return std::make_unique<PngEncoder>();
}

}  // namespace offstage::renderer
