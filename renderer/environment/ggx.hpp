#pragma once

#include <glm/vec2.hpp>
#include <span>

#include "renderer/environment/light_sphere.hpp"

// The two halves of Karis's split sum for glTF's GGX reflection. Each gives the same bits on every
// processor.
namespace offstage::renderer {

// What a surface of this roughness, which is above 0, reflects when it is seen head on. At 1 that
// is also the light that a matt surface gets. `pyramid` is a sphere and its halvings, down to 8
// cells, and one of them has `cells`.
LightSphere blurredForRoughness(std::span<const LightSphere> pyramid, float roughness, int cells);

// A surface whose colour is F0 when seen head on reflects F0 * x + y of an even light. These are x
// and y for each cosine between its normal and the way to the eye, in even steps from 0 to 1.
std::vector<glm::vec2> reflectanceTerms(float roughness, int steps);

}  // namespace offstage::renderer
