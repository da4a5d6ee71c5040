#pragma once

#include <pugixml.hpp>

#include "renderer/tilemap/file/map_file.hpp"

// The elements that more than one kind of file has.
namespace offstage::renderer {

// No tile or cell is larger.
constexpr int kLargestTileSide = 1 << 20;

// The image of a tileset, a tile or a layer.
MapImage readImageOf(pugi::xml_node owner);
// Those of a map or a template, by their first gid.
std::vector<TilesetUse> readTilesetsOf(pugi::xml_node owner);
MapObject readMapObject(pugi::xml_node node);

}  // namespace offstage::renderer
