#pragma once

#include <memory>
#include <string>
#include <vector>

#include "protocol/model/output.hpp"
#include "renderer/image/codecs/animation_encoder.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// These do all that `output` asks: they charge for the encoding, and lower the quality until the
// file fits `maxBytes`, or else throw LimitExceeded.

std::string encodeOutput(const StraightImage& image, const protocol::Output& output,
                         WorkMeter& work);

// The format must be one that can be animated.
class AnimatedOutput {
 public:
  AnimatedOutput(const protocol::Output& output, double fps, WorkMeter& work);

  void add(StraightImage frame);
  std::string finish();

 private:
  std::string encodeAgain(const protocol::Output& output);

  protocol::Output output_;
  double fps_;
  WorkMeter& work_;
  std::unique_ptr<AnimationEncoder> encoder_;
  int64_t encodedPixels_ = 0;
  int64_t totalPixels_ = 0;
  std::vector<std::string> frames_;  // As fast PNGs, and only if there is a `maxBytes`.
};

}  // namespace offstage::renderer
