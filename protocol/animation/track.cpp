#include "protocol/animation/track.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/animation/mix_values.hpp"

namespace offstage::protocol {
namespace {

// A time within half a millisecond of a key is on that key, so that 0.667 can stand for 2/3.
constexpr double kOnKey = 0.0005 + 1e-12;

// Folds the time after the first key onto the keys.
double timeOnKeys(const Track& track, double time) {
  const double start = track.keys.front().time;
  const double length = track.keys.back().time - start;
  if (track.repeat == Repeat::None || time <= start || length == 0) return time;
  if (track.repeat == Repeat::PingPong) {
    return start + length - std::abs(std::fmod(time - start, 2 * length) - length);
  }
  const double phase = std::fmod(time - start, length);
  return length - phase <= kOnKey ? start : start + phase;
}

}  // namespace

Json sampleTrack(const Track& track, double time, JsonBuilder& builder) {
  time = timeOnKeys(track, time);
  const auto next = std::partition_point(track.keys.begin(), track.keys.end(),
                                         [time](const Keyframe& key) { return key.time <= time; });
  if (next == track.keys.begin()) return *next->value;
  const Keyframe& last = *(next - 1);
  if (next == track.keys.end()) return *last.value;

  const double since = time - last.time;
  const double until = next->time - time;
  if (std::min(since, until) <= kOnKey) return since <= until ? *last.value : *next->value;
  if (track.traits.jumps) return *last.value;
  const double fraction = ease(last.easing, since / (next->time - last.time));
  return mixValues(*last.value, *next->value, fraction, track.traits, builder)
      .value_or(*last.value);
}

}  // namespace offstage::protocol
