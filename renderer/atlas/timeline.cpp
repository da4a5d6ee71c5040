#include "renderer/atlas/timeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "protocol/base/error.hpp"

namespace offstage::renderer {
namespace {

void applySliceKey(const SliceKey& key, PixelSize size, FrameDetails& frame) {
  if (key.bounds.empty() || size.area() == 0) return;  // An empty slice is a hidden one.
  if (key.pivot && !frame.pivot) {
    frame.pivot = {(key.bounds.left + key.pivot->x) / size.width,
                   (key.bounds.top + key.pivot->y) / size.height};
  }
  const PixelRect whole{0, 0, size.width, size.height};
  if (key.center && !frame.slice && key.bounds == whole && whole.contains(*key.center)) {
    frame.slice = bordersAround(*key.center, size);
  }
}

// A ping-pong does not show its end frames twice: 2 to 5 is 2, 3, 4, 5, 4, 3.
FrameSequence sequenceOfTag(const FrameTag& tag, size_t stepsBefore, const Limits& limits) {
  using enum FrameTag::Direction;
  const size_t span = tag.to - tag.from;
  const bool bounces = (tag.direction == PingPong || tag.direction == PingPongReverse) && span > 0;
  const bool backwards = tag.direction == Reverse || tag.direction == PingPongReverse;
  FrameSequence sequence{.plays = bounces ? std::min(tag.repeat, 1) : tag.repeat};
  size_t steps = span + 1;
  if (bounces) steps = tag.repeat == 0 ? 2 * span : tag.repeat * span + 1;
  checkStepCount(stepsBefore + steps, limits);
  for (size_t step = 0; step < steps; ++step) {
    const size_t inRound = bounces ? step % (2 * span) : step;
    const size_t along = inRound > span ? 2 * span - inRound : inRound;
    sequence.frames.push_back(backwards ? tag.to - along : tag.from + along);
  }
  return sequence;
}

}  // namespace

void applySlices(std::span<const SliceKeys> slices, PixelSize size,
                 std::span<FrameDetails> frames) {
  for (SliceKeys keys : slices) {
    std::ranges::stable_sort(keys, {}, &SliceKey::frame);
    for (size_t at = 0; at < keys.size(); ++at) {
      if (!keys[at].pivot && !keys[at].center) continue;
      const int end = at + 1 < keys.size() ? keys[at + 1].frame : INT32_MAX;
      for (int frame = std::max(keys[at].frame, 0); frame < end && frame < std::ssize(frames);
           ++frame) {
        applySliceKey(keys[at], size, frames[frame]);
      }
    }
  }
}

std::vector<FrameSequence> sequencesOfTags(std::span<const FrameTag> tags,
                                           std::span<const FrameDetails> frames,
                                           const std::string& stem, const Limits& limits) {
  const int last = static_cast<int>(frames.size()) - 1;
  std::vector<FrameSequence> sequences;
  std::map<std::string, int> uses;
  size_t steps = 0;
  for (FrameTag tag : tags) {
    // An export of some frames keeps the tags of the others.
    tag.from = std::max(tag.from, 0);
    tag.to = std::min(tag.to, last);
    if (tag.from > tag.to) continue;
    sequences.push_back(sequenceOfTag(tag, steps, limits));
    sequences.back().name = tag.name.empty() ? stem : stem + '_' + tag.name;
    if (const int use = ++uses[tag.name]; use > 1) sequences.back().name += fmt::format("_{}", use);
    steps += sequences.back().frames.size();
  }
  if (sequences.empty() && last > 0) {
    sequences.push_back(sequenceOfTag({.to = last}, 0, limits));
    sequences.back().name = stem;
  }
  if (!std::ranges::all_of(frames, [](const auto& frame) { return frame.ms.has_value(); })) {
    return sequences;
  }
  for (FrameSequence& sequence : sequences) {
    for (const size_t frame : sequence.frames) sequence.ms.push_back(*frames[frame].ms);
  }
  return sequences;
}

void checkStepCount(size_t steps, const Limits& limits) {
  if (static_cast<int64_t>(steps) <= limits.maxNodes) return;
  throw limitError(Limit::Nodes,
                   fmt::format("the animations have over {} steps, which is the limit (<limit>)",
                               limits.maxNodes));
}

protocol::Insets bordersAround(const PixelRect& center, PixelSize size) {
  return {1.0 * center.top, 1.0 * size.width - center.right, 1.0 * size.height - center.bottom,
          1.0 * center.left};
}

}  // namespace offstage::renderer
