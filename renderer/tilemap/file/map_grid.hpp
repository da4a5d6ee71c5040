#pragma once

#include <functional>

#include "protocol/base/geometry.hpp"

namespace offstage::renderer {

// No pixel of a map is further from its origin, so that sums of them fit an int.
constexpr int kFarthestMapPixel = 1 << 27;

// Cells that are drawn one after another, from left to right or the other way.
struct CellRun {
  int x = 0;  // The first cell.
  int y = 0;
  int stepX = 0;
  int stepY = 0;
  int count = 0;
  int left = 0;  // The first cell's bottom left corner, in pixels.
  int bottom = 0;
  int stepLeft = 0;
};

// Where a map's cells lie, and the order in which they are drawn.
struct MapGrid {
  enum class Kind { Orthogonal, Isometric, Staggered, Hexagonal };

  // The pixels of these cells.
  Rect boundsOf(const PixelRect& cells) const;
  // Where an object's `x` and `y` lie in the picture.
  Vec2 placeOfObject(Vec2 position) const;
  // Visits those of `cells` whose bottom left corner is in `corners`, and perhaps a few more.
  void forEachRun(const PixelRect& cells, const Rect& corners,
                  const std::function<void(const CellRun&)>& visit) const;

  Kind kind = Kind::Orthogonal;
  PixelSize cell;
  bool leftwards = false;  // These two are the render order of an orthogonal map.
  bool upwards = false;
  int rows = 0;                // Of an isometric map, whose top corner they move to the right.
  bool shiftsColumns = false;  // The rest is for staggered and hexagonal maps.
  bool shiftsEven = false;
  int hexSide = 0;
};

}  // namespace offstage::renderer
