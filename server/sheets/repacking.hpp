#pragma once

#include <optional>

#include "renderer/assets/asset_loader.hpp"
#include "server/sheets/sprite_loader.hpp"

namespace offstage::server {

// The frames, animations and pivots of an Aseprite file, or of an atlas or an animated image that
// is asked for all its frames. Absent if the source is to be packed as one image.
std::optional<renderer::LoadedSprite> repackFrames(const SpriteLoader& loader,
                                                   const protocol::SpriteSource& source,
                                                   renderer::AssetLoader& files);

// How the names of a file's frames and animations start.
inline const std::string& stemOf(const protocol::SpriteSource& source) {
  return source.stem.empty() ? source.name : source.stem;
}

}  // namespace offstage::server
