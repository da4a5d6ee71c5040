#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/model/output.hpp"
#include "renderer/image/codecs/animation_encoder.hpp"

namespace offstage::renderer {

// How one output format is written. No encoder writes metadata.
class Encoder {
 public:
  virtual ~Encoder() = default;

  // Ignores `maxBytes`.
  virtual std::string encode(const StraightImage& image, const protocol::Output& output) const = 0;

  // The same file. An encoder that can take the bands one by one needs less memory.
  virtual std::string encodeBands(BandSource& bands, const protocol::Output& output) const {
    return encode(joinBands(bands), output);
  }

  // The same file, or nothing if the encoder can tell early that it has more than `mostBytes`.
  virtual std::optional<std::string> encodeWithin(const StraightImage& image,
                                                  const protocol::Output& output,
                                                  size_t /*mostBytes*/) const {
    return encode(image, output);
  }

  // For an encoder that cannot tell early: how many of the rows above a row affect its bytes. The
  // size of a large picture is then estimated from bands of it.
  virtual std::optional<int> rowsOfContext(const protocol::Output& /*output*/) const {
    return std::nullopt;
  }

  // The work for a pixel of a photo, beyond that of a fast PNG.
  virtual double extraWorkPerPixel(const protocol::Output& output) const = 0;

  // The settings to try if the file is over `maxBytes`, from the best down.
  virtual std::vector<protocol::Output> smallerSettings(protocol::Output output) const = 0;

  // Null unless the format's row says that it animates.
  virtual std::unique_ptr<AnimationEncoder> startAnimation(
      const protocol::Output& /*output*/, const protocol::Frames& /*frames*/) const {
    return nullptr;
  }
};

// The smaller settings of a lossy format.
inline std::vector<protocol::Output> lowerQualities(protocol::Output output) {
  std::vector<protocol::Output> settings;
  while (--output.quality >= 1) settings.push_back(output);
  return settings;
}

// Those of a format with a palette.
inline std::vector<protocol::Output> fewerColors(protocol::Output output) {
  std::vector<protocol::Output> settings;
  const int tried = output.colors.value_or(protocol::kMostColors + 1);
  for (const int colors : {256, 192, 128, 96, 64, 48, 32, 24, 16, 12, 8, 6, 4, 3, 2}) {
    output.colors = colors;
    if (colors < tried) settings.push_back(output);
  }
  return settings;
}

[[gnu::error("an output format has no file in renderer/image/codecs that defines its makeEncoder")]]
std::unique_ptr<Encoder> missingEncoder();

// Each format's file in this folder specialises this, and no list names those files. That works
// because renderer/image is one translation unit, in which codecs/ comes before output/. A file
// without a row in kOutputFormats fails the constraint, and a row without a file fails the call.
template <protocol::ImageFormat Format>
  requires(static_cast<size_t>(Format) < protocol::kOutputFormats.size())
std::unique_ptr<Encoder> makeEncoder() {
  return missingEncoder();
}

}  // namespace offstage::renderer
