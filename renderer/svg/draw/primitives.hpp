#pragma once

#include "renderer/svg/draw/writers.hpp"
#include "renderer/svg/picture/filter.hpp"

namespace offstage::renderer::svg {

// The names by which a primitive is joined to the others of its filter.
struct PrimitiveLinks {
  std::vector<std::string> inputs;
  std::string placing;  // Its region, colour space and result, as attributes.
  std::string result;
  double pixels = 0;  // In that region.
};

// Any primitive but a Drawing or a Morphology, as one or more elements. The view only scales and
// moves.
void writePrimitive(Page& page, const Primitive& primitive, const PrimitiveLinks& links,
                    const View& view);

}  // namespace offstage::renderer::svg
