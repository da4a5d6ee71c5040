#pragma once

#include <tiny_gltf.h>

#include <set>
#include <string>

#include "protocol/json/json.hpp"
#include "renderer/mesh/model_budget.hpp"

namespace offstage::renderer {

// Refuses a version or a required extension that we lack. Returns a sentence for each feature of
// the whole file that is not shown.
std::set<std::string> checkGltfFeatures(const protocol::Json& root);

// Everything but buffers and images, which tinygltf is never shown, so that it opens no file and
// decodes nothing. Indices and offsets are not negative, but may be out of range.
tinygltf::Model describeGltf(const protocol::Json& root, ModelBudget& budget);

// An index or a size. Throws InvalidAsset.
int gltfInteger(const protocol::Json& value);

// Empty if the member is absent or no array.
std::span<const protocol::Json> gltfList(const protocol::Json& object, std::string_view key);

}  // namespace offstage::renderer
