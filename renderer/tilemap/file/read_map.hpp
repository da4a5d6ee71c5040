#pragma once

#include <functional>

#include "protocol/base/limits.hpp"
#include "renderer/tilemap/file/map_file.hpp"

namespace offstage::renderer {

// Takes XML or JSON, and throws InvalidAsset, UnsupportedFormat or LimitExceeded. `chargeCells` is
// told the map's cellCount before any cell is decoded.
MapFile readMap(std::string_view bytes, const Limits& limits,
                const std::function<void(double)>& chargeCells);

}  // namespace offstage::renderer
