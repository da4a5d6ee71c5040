#pragma once

#include "renderer/mesh/gltf/gltf_file.hpp"
#include "renderer/mesh/pose/deformer.hpp"

namespace offstage::renderer {

// Gives morph targets to a deformer whose vertices copy the `chosen` ones of `source`. Without
// `all`, targets whose weight is zero stay empty. The deformer gets no targets if all would be
// empty, or if any is damaged. Damage adds a warning to the file.
void readGltfMorphTargets(GltfFile& file, const GltfDescription::Primitive& source,
                          std::span<const uint32_t> chosen, bool all, Deformer& deformer);

}  // namespace offstage::renderer
