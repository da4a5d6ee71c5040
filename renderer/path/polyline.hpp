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
  [[gnu::always_inline]] void add(Vertex vertex) {
    if (!vertices.empty() && vertices.back().at == vertex.at) return;
    vertices.emplace_back(vertex.at, vertex.insideCurve);
  }

  std::vector<Vertex> vertices;  // A closed one ends where it began.
  bool closed = false;
  Vec2 dotHeading{1, 0};  // Which way the caps face when there is only one vertex.
};

using PolylineSink = std::function<void(const Polyline&)>;

// Where, and for what, curves are followed.
struct Flattening {
  Affine toDevice;
  Rect area;             // In device space. Elsewhere, chords only stay out of it.
  double penRadius = 0;  // In pixels. A wide pen shows the direction in which a curve ends.
};

// Turns each subpath into chords, in the path's own space. They are gathered in `line`.
void flatten(const protocol::Path& path, const Flattening& flattening, Polyline& line,
             const PolylineSink& sink);

struct Dashing {
  std::span<const double> pattern;
  // Whole periods that lie on one chord become a single dash, which is the same stroke if the caps
  // close the gaps.
  bool joinAlongChords = false;
  // A dash that starts nearer than this to a vertex starts just before it, and so has its join.
  double cornerReach = 0;
  // So does one that ends as near, on a level or upright chord.
  bool endsTakeJoins = false;
};

// Cuts a polyline into its dashes.
void cutDashes(const Polyline& line, const Dashing& dashing, const PolylineSink& sink);

}  // namespace offstage::renderer
