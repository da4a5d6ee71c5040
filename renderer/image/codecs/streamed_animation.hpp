#pragma once

#include <functional>
#include <memory>

#include "renderer/image/codecs/animation_encoder.hpp"

namespace offstage::renderer {

// Writes a file whose frames depend on each other, so that all must pass through it in order.
class FrameStream {
 public:
  virtual ~FrameStream() = default;

  virtual void add(const StraightImage& frame) = 0;
  // As far as that is known before the end.
  virtual size_t bytesSoFar() const { return 0; }
  virtual std::string finish() = 0;
};

using StartStream = std::function<std::unique_ptr<FrameStream>(const protocol::Output& setting)>;

// Gives frames to one stream as they come. With `maxBytes`, it keeps them without loss instead, and
// plays them to a new stream for each setting that is tried.
std::unique_ptr<AnimationEncoder> makeStreamedAnimation(const protocol::Output& output,
                                                        size_t leastBytesOfFrame,
                                                        StartStream start);

}  // namespace offstage::renderer
