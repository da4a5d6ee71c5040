#pragma once

#include <memory>
#include <string>

#include "protocol/output.hpp"
#include "renderer/image/bitmap.hpp"

namespace offstage {

// Makes one looping image of frames that arrive one at a time. Each is encoded at once, and only
// the latest is kept as pixels. A single frame gives a still image.
class AnimationEncoder {
 public:
  virtual ~AnimationEncoder() = default;

  // Throws InvalidValue if the frame's size is not that of the first.
  void add(StraightImage frame);
  // Call once, after at least one frame.
  virtual std::string finish() = 0;

 private:
  // `changed` is not empty, and holds every pixel that differs from the frame before.
  virtual void encode(const StraightImage& frame, const PixelRect& changed) = 0;

  StraightImage latest_;
};

// Null for a format that cannot be animated.
std::unique_ptr<AnimationEncoder> makeAnimationEncoder(const Output& output, double fps);

}  // namespace offstage
