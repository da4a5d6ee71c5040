#include "renderer/mesh/pose/clip.hpp"

#include <algorithm>
#include <cmath>

namespace offstage::renderer {
namespace {

// Files and documents both round their times. One that is this many seconds short of a step, or of
// the end of a loop, has reached it.
constexpr double kTimeSlack = 0.0005;

void mixRotations(const float* from, const float* to, double fraction, std::span<double> value) {
  const glm::dquat mixed = glm::slerp(unitRotation(from), unitRotation(to), fraction);
  std::ranges::copy(std::array{mixed.x, mixed.y, mixed.z, mixed.w}, value.begin());
}

// `from` and `to` point at values, each of which lies between its two tangents.
void mixSpline(const float* from, const float* to, double t, double seconds,
               std::span<double> value) {
  const float* leaving = from + value.size();
  const float* arriving = to - value.size();
  const double share = t * t * (3 - 2 * t);
  for (size_t i = 0; i < value.size(); ++i) {
    value[i] = (1 - share) * from[i] + share * to[i] +
               seconds * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]);
  }
}

double foldedTime(protocol::Repeat repeat, double duration, double time) {
  using protocol::Repeat;
  if (repeat == Repeat::None || duration <= 0) return std::clamp(time, 0.0, duration);
  if (repeat == Repeat::PingPong) return std::abs(std::remainder(time, 2 * duration));
  const double phase = std::fmod(time, duration) + (time < 0 ? duration : 0);
  return duration - phase <= kTimeSlack ? 0 : phase;
}

}  // namespace

void sampleChannel(const ClipChannel& channel, double time, std::span<double> value) {
  using Interpolation = ClipChannel::Interpolation;
  const std::vector<float>& times = *channel.times;
  const bool isSpline = channel.interpolation == Interpolation::CubicSpline;
  const bool steps = channel.interpolation == Interpolation::Stepped;
  const auto valueOf = [&](size_t key) {
    return channel.values->data() + (isSpline ? 3 * key + 1 : key) * channel.width;
  };
  const size_t next =
      std::upper_bound(times.begin(), times.end(), time + (steps ? kTimeSlack : 0)) - times.begin();
  const float* from = valueOf(next == 0 ? 0 : next - 1);
  if (steps || next == 0 || next == times.size()) {
    std::copy_n(from, value.size(), value.begin());
    return;
  }
  const float* to = valueOf(next);
  const double seconds = static_cast<double>(times[next]) - times[next - 1];
  const double fraction = (time - times[next - 1]) / seconds;
  if (isSpline) return mixSpline(from, to, fraction, seconds, value);
  if (channel.property == ClipChannel::Property::Rotation) {
    return mixRotations(from, to, fraction, value);
  }
  for (size_t i = 0; i < value.size(); ++i) value[i] = (1 - fraction) * from[i] + fraction * to[i];
}

double timeInClip(const protocol::MeshAnimation& animation, double duration, double time) {
  const double played = foldedTime(animation.repeat, duration, time * std::abs(animation.speed));
  return animation.speed < 0 ? duration - played : played;
}

}  // namespace offstage::renderer
