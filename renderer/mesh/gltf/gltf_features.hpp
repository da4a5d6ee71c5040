#pragma once

#include <set>
#include <string>

#include "protocol/json/json.hpp"

namespace offstage::renderer {

bool isReadGltfExtension(std::string_view name);

// Refuses a version or a required extension that we lack. Returns a sentence for each feature of
// the whole file that is not shown.
std::set<std::string> checkGltfFeatures(const protocol::Json& root);

}  // namespace offstage::renderer
