#pragma once

#include "renderer/mesh/gltf/gltf_file.hpp"
#include "renderer/mesh/pose/deformer.hpp"

namespace offstage::renderer {

// Gives morph targets to a deformer whose vertices copy the `chosen` ones of `source`. Without
// `all`, those that its weights leave at zero stay empty, and if that is every one it gets none.
// Nor does it if any is damaged, which the file is told of.
void readGltfMorphTargets(GltfFile& file, const GltfDescription::Primitive& source,
                          std::span<const uint32_t> chosen, bool all, Deformer& deformer);

}  // namespace offstage::renderer
