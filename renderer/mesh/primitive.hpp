#pragma once

#include <vector>

#include "renderer/mesh/model.hpp"

namespace offstage::renderer {

// Fills in the primitive's indices, and returns the source vertex that each of its vertices is to
// copy. Unused ones are left out. For flat shading, triangles share none.
std::vector<uint32_t> chooseVertices(Primitive& primitive, std::vector<uint32_t> corners,
                                     bool flat);

// Works out the bounds, and makes every normal a unit long. A vertex whose normal is zero or not
// finite takes that of a triangle that it is in.
void finishPrimitive(Primitive& primitive);

}  // namespace offstage::renderer
