#include "renderer/svg/picture/measured_path.hpp"

#include <utility>

#include "renderer/path/segment.hpp"

namespace offstage::renderer::svg {

MeasuredPath::MeasuredPath(const protocol::Path& path) {
  constexpr int kChordsPerCurve = 48;
  const auto addChord = [&](Vec2 from, Vec2 to) {
    const double step = (to - from).length();
    if (step > 0) chords_.push_back({from, to, length() + step});
  };
  const auto addSegment = [&](const Segment& segment) {
    Vec2 last = segment.from();
    for (int i = 1; segment.curved && i < kChordsPerCurve; ++i) {
      const Vec2 point = segment.at(1.0 * i / kChordsPerCurve);
      addChord(std::exchange(last, point), point);
    }
    addChord(last, segment.to());
  };
  walkPath(path, addSegment, [](bool) {});
}

Affine MeasuredPath::frameAt(double distance) const {
  const auto chord =
      std::ranges::lower_bound(chords_, std::min(distance, length()), {}, &Chord::end);
  if (chord == chords_.end()) return {};
  const Vec2 along = (chord->to - chord->from) * (1 / (chord->to - chord->from).length());
  const Vec2 point = chord->to - along * (chord->end - distance);
  return {along.x, along.y, -along.y, along.x, point.x, point.y};
}

}  // namespace offstage::renderer::svg
