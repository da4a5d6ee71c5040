#include "renderer/path/polyline.hpp"

#include <numeric>

#include "renderer/path/figure.hpp"
#include "renderer/path/segment.hpp"

namespace offstage::renderer {

void flatten(const protocol::Path& path, const Affine& toDevice, const Rect& area,
             const PolylineSink& sink) {
  // Past this, doubles no longer tell the halves of a curve apart.
  constexpr int kMostHalvings = 40;

  Polyline line;
  std::vector<std::pair<Segment, int>> pending;
  const auto onSegment = [&](const Segment& segment) {
    line.add({segment.from()});
    pending.emplace_back(segment, 0);
    while (!pending.empty()) {
      const auto [piece, halvings] = pending.back();
      pending.pop_back();
      const Segment placed = piece.mapped(toDevice);
      if (halvings < kMostHalvings && placed.bulge() > kFlatness && touches(placed.hull(), area)) {
        const std::array<Segment, 2> halves = piece.splitAt(0.5);
        pending.emplace_back(halves[1], halvings + 1);
        pending.emplace_back(halves[0], halvings + 1);
      } else {
        line.add({piece.to(), !pending.empty()});
      }
    }
  };
  walkPath(path, onSegment, [&](bool closed) {
    line.closed = closed;
    sink(line);
    line.vertices.clear();
  });
}

void cutDashes(const Polyline& line, std::span<const double> pattern, bool joinAlongChords,
               const PolylineSink& sink) {
  const double period = std::reduce(pattern.begin(), pattern.end());
  size_t step = 0;  // Even steps are dashes, odd ones gaps.
  double left = pattern[0];
  Polyline dash{{line.vertices.front()}};
  Polyline first;  // Held back, because the last dash of a closed line runs on into it.
  for (size_t i = 1; i < line.vertices.size(); ++i) {
    const Vec2 from = line.vertices[i - 1].at;
    const Vec2 along = line.vertices[i].at - from;
    const double length = along.length();
    dash.dotHeading = along * (1 / length);
    double done = 0;
    while (left < length - done) {
      done += left;
      dash.add({from + dash.dotHeading * done});
      if (step == 0) {
        first = dash;
      } else if (step % 2 == 0) {
        sink(dash);
      }
      dash.vertices.erase(dash.vertices.begin(), dash.vertices.end() - 1);
      left = pattern[++step % pattern.size()];
      // One period is kept back, so that the joined dash ends before the chord does.
      if (joinAlongChords && step % 2 == 0) {
        left += period * std::max(std::floor((length - done) / period) - 1, 0.0);
      }
    }
    left -= length - done;
    dash.add(line.vertices[i]);
  }

  if (step == 0) return sink(line);
  const bool endsInDash = step % 2 == 0;
  if (endsInDash && line.closed) {
    for (const Polyline::Vertex& vertex : first.vertices) dash.add(vertex);
  } else {
    sink(first);
  }
  if (endsInDash) sink(dash);
}

}  // namespace offstage::renderer
