#pragma once

#include "renderer/mesh/gltf/gltf_file.hpp"
#include "renderer/mesh/pose/clip.hpp"

namespace offstage::renderer {

// All of the file's animations. One that is damaged has no channels, and says why.
std::vector<ModelClip> readGltfClips(GltfFile& file);

}  // namespace offstage::renderer
