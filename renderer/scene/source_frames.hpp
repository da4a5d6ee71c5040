#pragma once

#include "protocol/model/document.hpp"
#include "renderer/assets/asset_loader.hpp"

namespace offstage::renderer {

// What `"frames": "source"` stands for: the frames of the first animated image in the scene, the
// draw list or the textures. Absent if there is none. Throws if they are too many.
std::optional<protocol::Frames> framesOfSource(const protocol::Document& document,
                                               AssetLoader& assets, const Limits& limits);

}  // namespace offstage::renderer
