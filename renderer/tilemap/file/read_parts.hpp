#pragma once

#include <pugixml.hpp>

#include "protocol/base/limits.hpp"
#include "renderer/tilemap/file/map_file.hpp"

// Reads tilesets and objects, which a map may hold or may name as files of their own.
namespace offstage::renderer {

// No tile or cell is larger.
constexpr int kLargestTileSide = 1 << 20;

// The image of a tileset, a tile or a layer.
MapImage readImageOf(pugi::xml_node owner);
// Those of a map or a template, by their first gid.
std::vector<TilesetUse> readTilesetsOf(pugi::xml_node owner);
MapObject readMapObject(pugi::xml_node node);

// Each takes XML or JSON, and throws InvalidAsset, UnsupportedFormat or LimitExceeded.
TilesetFile readTileset(std::string_view bytes, const Limits& limits);
TemplateFile readObjectTemplate(std::string_view bytes, const Limits& limits);

}  // namespace offstage::renderer
