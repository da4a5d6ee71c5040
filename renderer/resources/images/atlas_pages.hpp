#pragma once

#include "renderer/assets/asset_loader.hpp"
#include "renderer/atlas/sprite_atlas.hpp"

namespace offstage::renderer {

// The page's name as seen from `src`. `related` is the file that lists it, if that is not `src`.
std::string atlasPagePath(const SpritePage& page, std::string_view src, std::string_view related);

const AssetPtr& loadAtlasPage(AssetLoader& assets, const SpritePage& page, std::string_view src,
                              std::string_view related);

// Throws unless the frame lies on its page, and has a size that an image may have.
void checkAtlasFrame(const AtlasFrame& frame, const Asset& page, PixelSize pageSize,
                     const Limits& limits);

}  // namespace offstage::renderer
