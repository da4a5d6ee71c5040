#pragma once

#include <array>
#include <vector>

#include "protocol/model/drawable.hpp"

namespace offstage::renderer {

// A triangle that has an area, in frame pixels and clockwise. Edge i starts at corner i.
struct Facet {
  std::array<uint32_t, 3> vertices;
  std::array<Vec2, 3> corners;
  std::array<bool, 3> shared{};  // Another facet lies on the other side of the edge.

  // Takes (0, 0), (1, 0) and (0, 1) to the corners.
  Affine toDevice() const;
};

// The map that takes (0, 0), (1, 0) and (0, 1) to these points.
Affine mapOnto(Vec2 origin, Vec2 x, Vec2 y);

// Edges are matched by position, so a mesh that repeats its vertices has shared edges too.
std::vector<Facet> facetsOf(const protocol::Triangles& triangles, const Affine& toDevice);

}  // namespace offstage::renderer
