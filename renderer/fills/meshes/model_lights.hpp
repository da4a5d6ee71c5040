#pragma once

#include "renderer/fills/meshes/model_fill.hpp"
#include "renderer/queue/meshes/lighting.hpp"

namespace offstage::renderer {

// Adds a model's own lights to those of the scene, where they also reach the meshes that were
// painted before it. False if some did not fit. `owner` stands for the mesh node.
bool addModelLights(const Model& model, const void* owner, const ModelPlacement& placed,
                    WorkMeter& work);

// Charges for shading this many pixels of a mesh.
void chargeShading(const Object3d& mesh, double pixels, Lighting& lighting, WorkMeter& work);

}  // namespace offstage::renderer
