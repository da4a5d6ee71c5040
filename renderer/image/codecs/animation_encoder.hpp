#pragma once

#include <functional>
#include <string>

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// Makes one looping image of frames that arrive one at a time. Each is encoded at once, and only
// the latest is kept as pixels.
class AnimationEncoder {
 public:
  virtual ~AnimationEncoder() = default;

  // Throws InvalidValue if the frame's size is not that of the first. `beforeEncoding` is told
  // how many pixels will be encoded.
  void add(StraightImage frame, const std::function<void(int64_t)>& beforeEncoding = {});
  // Call once, after at least one frame.
  virtual std::string finish() = 0;

 private:
  // `changed` is not empty, and holds every pixel that differs from the frame before.
  virtual void encode(const StraightImage& frame, const PixelRect& changed) = 0;

  StraightImage latest_;
};

}  // namespace offstage::renderer
