#include "renderer/mesh/primitive.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <numeric>
#include <utility>

#include "protocol/base/assert.hpp"

namespace offstage::renderer {
namespace {

using Floats3 = std::array<float, 3>;

glm::dvec3 widened(const Floats3& vector) { return {vector[0], vector[1], vector[2]}; }

void fillInNormals(Primitive& primitive) {
  for (size_t first = 0; first < primitive.indices.size(); first += 3) {
    const auto corner = [&](size_t i) -> MeshVertex& {
      return primitive.vertices[primitive.indices[first + i]];
    };
    const auto lacksNormal = [&](size_t i) { return corner(i).normal == Floats3{}; };
    if (!lacksNormal(0) && !lacksNormal(1) && !lacksNormal(2)) continue;
    const glm::dvec3 origin = widened(corner(0).position);
    const Floats3 normal = unitOrZero(
        glm::cross(widened(corner(1).position) - origin, widened(corner(2).position) - origin));
    for (size_t i = 0; i < 3; ++i) {
      if (lacksNormal(i)) corner(i).normal = normal;
    }
  }
}

}  // namespace

Floats3 unitOrZero(const glm::dvec3& vector) {
  const double length = glm::length(vector);
  if (length == 0 || !std::isfinite(length)) return {};
  const glm::vec3 unit(vector / length);
  return {unit.x, unit.y, unit.z};
}

std::vector<uint32_t> chooseVertices(Primitive& primitive, std::vector<uint32_t> corners,
                                     bool flat) {
  if (flat || corners.empty()) {
    primitive.indices.resize(corners.size());
    std::iota(primitive.indices.begin(), primitive.indices.end(), 0);
    return corners;
  }
  constexpr uint32_t kUnused = UINT32_MAX;
  const auto [lowest, highest] = std::ranges::minmax(corners);
  std::vector<uint32_t> placeOf(size_t{highest} - lowest + 1, kUnused);
  std::vector<uint32_t> chosen;
  for (uint32_t& corner : corners) {
    uint32_t& place = placeOf[corner - lowest];
    if (place == kUnused) {
      place = chosen.size();
      chosen.push_back(corner);
    }
    corner = place;
  }
  primitive.indices = std::move(corners);
  return chosen;
}

void finishPrimitive(Primitive& primitive) {
  if (primitive.vertices.empty()) return;
  OFFSTAGE_ASSERT(primitive.indices.size() % 3 == 0);
  OFFSTAGE_ASSERT(primitive.indices.empty() ||
                  std::ranges::max(primitive.indices) < primitive.vertices.size());
  primitive.low = primitive.high = primitive.vertices.front().position;
  for (MeshVertex& vertex : primitive.vertices) {
    vertex.normal = unitOrZero(widened(vertex.normal));
    for (size_t axis = 0; axis < 3; ++axis) {
      primitive.low[axis] = std::min(primitive.low[axis], vertex.position[axis]);
      primitive.high[axis] = std::max(primitive.high[axis], vertex.position[axis]);
    }
  }
  fillInNormals(primitive);
  for (MeshVertex& vertex : primitive.vertices) {
    if (vertex.normal == Floats3{}) vertex.normal = {0, 0, 1};  // Its triangles have no area.
  }
}

}  // namespace offstage::renderer
