#pragma once

#include "renderer/tilemap/draw/stamp.hpp"
#include "renderer/tilemap/map_tiles.hpp"

// Tiled's rules for where a tile's picture goes. A stamp of a tile that is missing draws nothing.
namespace offstage::renderer {

// From the bottom left corner of its cell.
Stamp stampOfCell(const MapFile& map, const MapLayer& layer, const MapTile& tile, uint32_t gid,
                  double time);
Stamp stampOfObject(const MapFile& map, const MapLayer& layer, const MapTile& tile,
                    const MapObject& object, double time);
Stamp stampOfImageLayer(const MapFile& map, const MapLayer& layer, const MapTile& image);

}  // namespace offstage::renderer
