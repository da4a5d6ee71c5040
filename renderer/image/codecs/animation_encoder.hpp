#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "protocol/model/frames.hpp"
#include "protocol/model/output.hpp"
#include "renderer/image/ops/bands.hpp"

namespace offstage::renderer {

// A `mostBytes` that sets no limit. Adding to it does not overflow.
constexpr size_t kAnySize = SIZE_MAX / 4;

// Makes one animated image of frames that arrive one at a time. Each is encoded at once, and only
// the latest is kept as pixels.
class AnimationEncoder {
 public:
  explicit AnimationEncoder(const protocol::Output& output) : output_(output) {}
  virtual ~AnimationEncoder() = default;

  // Throws InvalidValue if the frame's size is not that of the first. `beforeEncoding` is told
  // how many pixels will be encoded.
  void add(BandSource& frame, const std::function<void(int64_t)>& beforeEncoding = {});
  // Call once, after at least one frame. It ignores `maxBytes`.
  std::string finish();

  // The rest are for an output with `maxBytes`, whose frames are also kept without loss.

  // The frames so far, with the output's setting or a smaller one. The encoder may give up,
  // and return nothing, once they have more than `mostBytes`.
  virtual std::optional<std::string> fileWith(const protocol::Output& setting,
                                              size_t mostBytes) = 0;
  // What they take with the output's setting, as far as that is known without further work.
  virtual size_t bytesSoFar() const = 0;
  // What each further frame adds at least, with any setting and even if nothing changes.
  virtual size_t leastBytesOfFrame() const = 0;

 protected:
  const protocol::Output& output() const { return output_; }

 private:
  // `changed` is not empty, and holds every pixel that differs from the frame before.
  virtual void encode(const StraightImage& frame, const PixelRect& changed) = 0;

  protocol::Output output_;
  StraightImage latest_;
  std::vector<std::vector<Digest>> latestKeys_;  // Of the columns of its bands.
};

}  // namespace offstage::renderer
