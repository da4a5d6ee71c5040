#pragma once

#include <string_view>

namespace offstage::renderer {

struct GltfChunks {
  std::string_view json;
  std::string_view binary;  // Only a GLB has one.
};

// Tells glTF from GLB by content. Throws InvalidAsset or UnsupportedFormat.
GltfChunks splitGltf(std::string_view file);

}  // namespace offstage::renderer
