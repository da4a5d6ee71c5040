#pragma once

#include <cmath>
#include <glm/mat4x4.hpp>

#include "renderer/mesh/model.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// The level plane that a model stands on, in the world. A clip that it plays does not move it.
struct Ground {
  bool empty() const { return std::isnan(size) || size <= 0 || size > 1e30; }

  double level = 0;
  double size = 0;               // The longest side of the model's bounds.
  Rect area;                     // Under the model, by x and z. It may have no width or depth.
  std::array<Vec2, 16> outline;  // The points under it that are farthest in each direction.
};

Ground groundUnder(const Model& model, const glm::dmat4& toWorld, WorkMeter& work);

// A number for each cell of a grid on the ground.
struct GroundGrid {
  float* row(int y) { return &values[static_cast<size_t>(y) * size.width]; }
  const float* row(int y) const { return &values[static_cast<size_t>(y) * size.width]; }

  PixelSize size;
  std::vector<float> values;
};

// The least height of a model over each cell, or infinity. `toGrid` gives the column as x, the
// height as y and the row as z. An upright face counts too, as a line of cells.
GroundGrid lowestHeights(const Model& model, const glm::dmat4& toGrid, PixelSize size,
                         WorkMeter& work);

}  // namespace offstage::renderer
