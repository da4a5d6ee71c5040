#pragma once

#include "server/sheets/sprite_loader.hpp"

namespace offstage::server {

// The source's model from each angle: one animation of the turn or, with a clip, one for each
// angle.
renderer::LoadedSprite renderTurntable(const SpriteLoader& loader,
                                       const protocol::SpriteSource& source,
                                       renderer::Engine& engine, renderer::AssetSource& assets);

}  // namespace offstage::server
