#include "renderer/fills/meshes/facets.hpp"

#include <algorithm>

namespace offstage::renderer {
namespace {

// Positions that differ by rounding error alone, as sin(0) and sin(2 pi) do, become equal.
Vec2 roundedForMatching(Vec2 point) {
  constexpr double kStepsPerPixel = 1024;
  return Vec2{std::round(point.x * kStepsPerPixel), std::round(point.y * kStepsPerPixel)} *
         (1 / kStepsPerPixel);
}

// All facets are clockwise, so neighbours run along the edge between them in opposite directions.
void markSharedEdges(std::vector<Facet>& facets) {
  const auto edge = [](Vec2 from, Vec2 to) { return std::array{from.x, from.y, to.x, to.y}; };
  std::vector<std::array<double, 4>> edges;
  edges.reserve(3 * facets.size());
  for (const Facet& facet : facets) {
    for (int i = 0; i < 3; ++i) edges.push_back(edge(facet.corners[i], facet.corners[(i + 1) % 3]));
  }
  std::sort(edges.begin(), edges.end());
  for (Facet& facet : facets) {
    for (int i = 0; i < 3; ++i) {
      facet.shared[i] = std::binary_search(edges.begin(), edges.end(),
                                           edge(facet.corners[(i + 1) % 3], facet.corners[i]));
    }
  }
}

}  // namespace

Affine mapOnto(Vec2 origin, Vec2 x, Vec2 y) {
  return {x.x - origin.x, x.y - origin.y, y.x - origin.x, y.y - origin.y, origin.x, origin.y};
}

Affine Facet::toDevice() const { return mapOnto(corners[0], corners[1], corners[2]); }

std::vector<Facet> facetsOf(const protocol::Triangles& triangles, const Affine& toDevice) {
  std::vector<Facet> facets;
  facets.reserve(triangles.indices.size() / 3);
  for (size_t first = 0; first < triangles.indices.size(); first += 3) {
    Facet facet{};
    for (int i = 0; i < 3; ++i) {
      facet.vertices[i] = triangles.indices[first + i];
      facet.corners[i] = roundedForMatching(toDevice.apply(triangles.positions[facet.vertices[i]]));
    }
    if (!facet.toDevice().invertible()) continue;
    if (facet.toDevice().determinant() < 0) {
      std::swap(facet.vertices[1], facet.vertices[2]);
      std::swap(facet.corners[1], facet.corners[2]);
    }
    facets.push_back(facet);
  }
  markSharedEdges(facets);
  return facets;
}

}  // namespace offstage::renderer
