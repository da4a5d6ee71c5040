#pragma once

#include <functional>
#include <span>

#include "protocol/model/path.hpp"

namespace offstage::renderer {

struct Polyline {
  struct Vertex {
    Vec2 at;
    bool insideCurve = false;  // So it takes a round join, whatever the pen's is.
  };

  // Skips a repeated point.
  void add(Vertex vertex) {
    if (vertices.empty() || vertices.back().at != vertex.at) vertices.push_back(vertex);
  }

  std::vector<Vertex> vertices;  // A closed one ends where it began.
  bool closed = false;
  Vec2 dotHeading{1, 0};  // Which way the caps face when there is only one vertex.
};

using PolylineSink = std::function<void(const Polyline&)>;

// Turns each subpath into chords, in the path's own space. Curves are followed closely only where
// `toDevice` puts them in `area`; elsewhere they only stay out of it.
void flatten(const protocol::Path& path, const Affine& toDevice, const Rect& area,
             const PolylineSink& sink);

// Cuts a polyline into its dashes. With `joinAlongChords`, whole periods that lie on one chord
// become a single dash, which is the same stroke if the caps close the gaps.
void cutDashes(const Polyline& line, std::span<const double> pattern, bool joinAlongChords,
               const PolylineSink& sink);

}  // namespace offstage::renderer
