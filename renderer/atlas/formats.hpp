#pragma once

#include "renderer/atlas/atlas_details.hpp"

namespace offstage::protocol {
class Json;
}  // namespace offstage::protocol

// The reader of each atlas format, among which formats.cpp chooses.
namespace offstage::renderer {

// Each fills `details`, unless that is null.
SpriteAtlas readJsonAtlas(std::string_view text, const Limits& limits, AtlasDetails* details);
SpriteAtlas readPlistAtlas(std::string_view text, AtlasDetails* details);
SpriteAtlas readGdxAtlas(std::string_view text, AtlasDetails* details);
SpriteAtlas readSparrowAtlas(std::string_view text, AtlasDetails* details);

// `size` is the frame's, untrimmed.
FrameDetails readJsonFrameDetails(const protocol::Json& entry, std::string_view name,
                                  PixelSize size);
void readJsonAnimations(const protocol::Json& root, AtlasDetails& details);

}  // namespace offstage::renderer
