#include "renderer/svg/picture/path_walk.hpp"

namespace offstage::renderer::svg {

PathWalk::PathWalk(const protocol::Path& path) {
  constexpr int kChordsPerCurve = 48;
  Vec2 start;
  Vec2 at;
  const auto lineTo = [&](Vec2 to) {
    if (const double step = (to - at).length(); step > 0)
      chords_.push_back({at, to, length() + step});
    at = to;
  };
  const Vec2* next = path.points.data();
  for (const protocol::Path::Verb verb : path.verbs) {
    if (verb == protocol::Path::Verb::Move) at = start = *next++;
    if (verb == protocol::Path::Verb::Line) lineTo(*next++);
    if (verb == protocol::Path::Verb::Close) lineTo(start);
    if (verb != protocol::Path::Verb::Cubic) continue;
    const Vec2 from = at;
    for (int i = 1; i <= kChordsPerCurve; ++i) {
      const double t = 1.0 * i / kChordsPerCurve;
      const double s = 1 - t;
      lineTo(from * (s * s * s) + next[0] * (3 * s * s * t) + next[1] * (3 * s * t * t) +
             next[2] * (t * t * t));
    }
    next += 3;
  }
}

Affine PathWalk::frameAt(double distance) const {
  const auto chord =
      std::ranges::lower_bound(chords_, std::min(distance, length()), {}, &Chord::end);
  if (chord == chords_.end()) return {};
  const Vec2 along = (chord->to - chord->from) * (1 / (chord->to - chord->from).length());
  const Vec2 point = chord->to - along * (chord->end - distance);
  return {along.x, along.y, -along.y, along.x, point.x, point.y};
}

}  // namespace offstage::renderer::svg
