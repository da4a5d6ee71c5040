#include "renderer/image/codecs/animation_encoder.hpp"

#include <fmt/core.h>

#include <cstring>

#include "protocol/base/assert.hpp"
#include "protocol/base/error.hpp"

namespace offstage::renderer {
namespace {

PixelRect boundsOfChanges(const StraightImage& before, const StraightImage& after) {
  PixelRect bounds{after.width, after.height, 0, 0};
  for (int y = 0; y < after.height; ++y) {
    if (std::memcmp(before.row(y), after.row(y), after.stride()) == 0) continue;
    const auto same = [&](int x) { return std::memcmp(before.at(x, y), after.at(x, y), 4) == 0; };
    int left = 0;
    while (left < bounds.left && same(left)) ++left;
    int right = after.width;
    while (right > bounds.right && same(right - 1)) --right;
    bounds = {left, std::min(bounds.top, y), right, y + 1};
  }
  return bounds;
}

}  // namespace

void AnimationEncoder::add(StraightImage frame,
                           const std::function<void(int64_t)>& beforeEncoding) {
  OFFSTAGE_ASSERT(frame.hasAllRows() && frame.size().area() > 0);
  const bool first = latest_.bytes.empty();
  if (!first && frame.size() != latest_.size()) {
    throw Error(ErrorCode::InvalidValue,
                fmt::format("the size changes from {}x{} to {}x{}, but an animated image has one "
                            "size; give width and height as numbers, or ask for separate frames",
                            latest_.width, latest_.height, frame.width, frame.height),
                frame.width != latest_.width ? "/width" : "/height");
  }
  PixelRect changed =
      first ? PixelRect{0, 0, frame.width, frame.height} : boundsOfChanges(latest_, frame);
  // A repeated frame stays a frame, so that a player's numbering is the document's.
  if (changed.empty()) changed = {0, 0, 1, 1};
  if (beforeEncoding) beforeEncoding(changed.area());
  encode(frame, changed);
  latest_ = std::move(frame);
}

std::string AnimationEncoder::finish() {
  std::optional<std::string> file = fileWith(output_, kAnySize);
  OFFSTAGE_ASSERT(file.has_value());
  return std::move(file).value_or("");
}

}  // namespace offstage::renderer
