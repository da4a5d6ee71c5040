#pragma once

#include "renderer/queue/plan.hpp"

namespace offstage::renderer {

// The triangles of a plan's 2D calls. A vertex is x, y and the program's constants. Indices count
// from the call's first vertex.
struct PatchGeometry {
  std::vector<float> vertices;
  std::vector<uint32_t> indices;
};

// Gives each 2D call its range of vertices and indices. Only GL needs them written.
void countGeometry(const Frame& frame, Plan& plan);
PatchGeometry writeGeometry(const Frame& frame, const Plan& plan);

}  // namespace offstage::renderer
