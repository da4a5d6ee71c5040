#pragma once

#include <set>
#include <string>

#include "protocol/json/json.hpp"

namespace offstage::renderer {

constexpr std::string_view kDracoExtension = "KHR_draco_mesh_compression";
constexpr std::string_view kMeshoptExtension = "EXT_meshopt_compression";
constexpr std::string_view kLightsExtension = "KHR_lights_punctual";

// False for the three extensions above, whose readers check their own values.
bool isReadGltfExtension(std::string_view name);

// Refuses a version or a required extension that we lack. Returns a sentence for each feature of
// the whole file that is not shown.
std::set<std::string> checkGltfFeatures(const protocol::Json& root, bool readsLights);

}  // namespace offstage::renderer
