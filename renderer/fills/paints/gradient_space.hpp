#pragma once

#include "protocol/model/css_gradient.hpp"
#include "renderer/queue/state.hpp"

namespace offstage::renderer {

// Where a gradient's offsets lie in a drawable's local space. If `toLocal` is not invertible, the
// gradient is its last colour.
struct GradientSpace {
  Fill fill;
  Affine toLocal;
  double length;     // In local units, from offset 0 to 1.
  double whole = 1;  // The offset that CSS calls 100%.
};

GradientSpace spaceOf(const protocol::Gradient& gradient, Size box, bool yUp);
// Its offsets are pixels, or turns.
GradientSpace spaceOf(const protocol::CssGradient& gradient, Size box, bool yUp);

}  // namespace offstage::renderer
