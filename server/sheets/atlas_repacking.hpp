#pragma once

#include "renderer/assets/asset_loader.hpp"
#include "server/sheets/sprite_loader.hpp"

namespace offstage::server {

// Every frame of an atlas and of the other files of its set, under its own name. That starts with
// the source's name as far as its last slash.
renderer::LoadedSprite repackAtlas(const SpriteLoader& loader, const protocol::SpriteSource& source,
                                   renderer::AssetLoader& files);

}  // namespace offstage::server
