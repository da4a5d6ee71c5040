#pragma once

#include <memory>
#include <optional>
#include <string>

#include "protocol/model/output.hpp"
#include "renderer/image/codecs/animation_encoder.hpp"
#include "renderer/image/output/size_search.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// These do all that `output` asks: they charge for the encoding, and lower the quality until the
// file fits `maxBytes`, or else throw LimitExceeded.

std::string encodeOutput(const StraightImage& image, const protocol::Output& output,
                         WorkMeter& work);
std::string encodeOutput(BandSource& bands, const protocol::Output& output, WorkMeter& work);

// The format must be one that can be animated.
class AnimatedOutput {
 public:
  AnimatedOutput(const protocol::Output& output, const protocol::Frames& frames, WorkMeter& work);

  void add(BandSource& frame);
  std::string finish();

 private:
  void checkFramesSoFar(const SizeSearch& search);
  EncodingAttempt attempt() const;

  protocol::Output output_;
  int frames_;
  WorkMeter& work_;
  std::unique_ptr<AnimationEncoder> encoder_;
  std::optional<SizeSearch> search_;  // From the first frame on, if there is a `maxBytes`.
  int64_t encodedPixels_ = 0;
  int added_ = 0;
  int nextCheck_ = 1;
};

}  // namespace offstage::renderer
