#include "protocol/model/frames.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/base/assert.hpp"

namespace offstage::protocol {

Frames Frames::ofFile(std::vector<double> delays, int plays) {
  // Browsers show a frame of 10 ms or less for 100 ms, and many files rely on that.
  constexpr double kShortestKept = 0.0105;
  constexpr double kInsteadOfShorter = 0.1;
  OFFSTAGE_ASSERT(!delays.empty());
  Frames frames{.count = static_cast<int>(delays.size()), .plays = plays, .starts = {0}};
  for (const double delay : delays) {
    frames.starts.push_back(frames.starts.back() +
                            (delay < kShortestKept ? kInsteadOfShorter : delay));
  }
  frames.fps = frames.count / frames.starts.back();
  frames.delays = std::move(delays);
  return frames;
}

int Frames::frameAt(double time) const {
  // A time that rounding has left just short of a frame's start is in that frame.
  constexpr double kSlack = 1e-6;
  OFFSTAGE_ASSERT(!starts.empty());
  double inLoop = std::fmod(time + kSlack, starts.back());
  if (inLoop < 0) inLoop += starts.back();
  const auto begun = std::ranges::upper_bound(starts, inLoop) - starts.begin();
  return std::clamp(static_cast<int>(begun) - 1, 0, count - 1);
}

}  // namespace offstage::protocol
