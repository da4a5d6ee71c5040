#include "renderer/image/output/encode.hpp"

#include "protocol/base/assert.hpp"

namespace offstage::renderer {
namespace {

// Names the encoder of every row, so that none can be missing.
template <size_t Row = 0>
std::unique_ptr<Encoder> findEncoder(protocol::ImageFormat format) {
  constexpr protocol::ImageFormat kFormat = protocol::kOutputFormats[Row].format;
  if constexpr (Row + 1 < protocol::kOutputFormats.size()) {
    if (format != kFormat) return findEncoder<Row + 1>(format);
  }
  OFFSTAGE_ASSERT(format == kFormat);
  return makeEncoder<kFormat>();
}

}  // namespace

std::unique_ptr<Encoder> encoderFor(const protocol::Output& output) {
  return findEncoder(output.formatOrDefault());
}

double encodingWorkPerPixel(const protocol::Output& output) {
  constexpr double kWorkOfFastPng = 2;
  return kWorkOfFastPng + encoderFor(output)->extraWorkPerPixel(output);
}

std::string encodeImage(const StraightImage& image, const protocol::Output& output) {
  OFFSTAGE_ASSERT(image.hasAllRows() && image.size().area() > 0);
  return encoderFor(output)->encode(image, output);
}

std::unique_ptr<AnimationEncoder> makeAnimationEncoder(const protocol::Output& output,
                                                       const protocol::Frames& frames) {
  std::unique_ptr<AnimationEncoder> animation = encoderFor(output)->startAnimation(output, frames);
  OFFSTAGE_ASSERT(animation != nullptr);
  return animation;
}

}  // namespace offstage::renderer
