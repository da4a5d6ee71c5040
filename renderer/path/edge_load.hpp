#pragma once

#include "renderer/path/figure.hpp"

namespace offstage::renderer {

// At most how much a scan converter has to deal with.
struct EdgeLoad {
  // All of a figure's edges are in memory at once, so very many are charged for that too.
  double memoryWork() const { return std::max(edges - 100'000, 0.0) * 400; }

  double edges = 0;
  double columns = 0;  // That each edge crosses in the window, added up.
  double rows = 0;
  double dashes = 0;
};

// Where curves are cut into chords.
enum class Followed { Everywhere, WhereSeen };

// The figure must be one that canCover().
EdgeLoad edgeLoadOf(const Figure& figure, const PixelRect& window, Followed followed);

// Dashes far finer than their pen is wide show little for their work, most of it under each other.
// It counts this many times, so that too much of it is refused early.
double dashSurcharge(const Figure& figure);

}  // namespace offstage::renderer
