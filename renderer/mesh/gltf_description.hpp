#pragma once

#include <tiny_gltf.h>

#include <set>
#include <string>

#include "protocol/json/json.hpp"
#include "renderer/mesh/model_budget.hpp"

namespace offstage {

// Refuses a version or a required extension that we lack. Returns a sentence for each feature of
// the whole file that is not shown.
std::set<std::string> checkGltfFeatures(const Json& root);

// Everything but buffers and images, which tinygltf is never shown, so that it opens no file and
// decodes nothing. Indices and offsets are not negative, but may be out of range.
tinygltf::Model describeGltf(const Json& root, ModelBudget& budget);

// An index or a size. Throws InvalidAsset.
int gltfInteger(const Json& value);

// Empty if the member is absent or no array.
std::span<const Json> gltfList(const Json& object, std::string_view key);

}  // namespace offstage
