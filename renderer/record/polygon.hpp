#pragma once

#include <array>
#include <span>

#include "protocol/base/geometry.hpp"

namespace offstage::renderer {

// A convex polygon: one of up to eight corners, after a rectangle has cut it.
struct Polygon {
  std::array<Vec2, 16> points;
  size_t count = 0;

  std::span<const Vec2> view() const { return {points.data(), count}; }
};

std::array<Vec2, 4> cornersOf(const Rect& rect, const Affine& transform);
Rect boundsOf(std::span<const Vec2> points);
double areaOf(std::span<const Vec2> polygon);
Polygon cutToRect(std::span<const Vec2> polygon, const Rect& rect);

}  // namespace offstage::renderer
