#pragma once

#include <glm/vec3.hpp>
#include <vector>

#include "renderer/mesh/model.hpp"

namespace offstage::renderer {

constexpr std::array<double, 16> kUnmoved{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

std::array<float, 3> unitOrZero(const glm::dvec3& vector);

// Fills in the primitive's indices, and returns the source vertex that each of its vertices is to
// copy. Unused ones are left out. For flat shading, triangles share none.
std::vector<uint32_t> chooseVertices(Primitive& primitive, std::vector<uint32_t> corners,
                                     bool flat);

// Works out the bounds, and makes every normal a unit long. A vertex whose normal is zero or not
// finite takes that of a triangle that it is in.
void finishPrimitive(Primitive& primitive);

}  // namespace offstage::renderer
