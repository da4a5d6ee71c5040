#pragma once

#include <pugixml.hpp>
#include <string_view>

#include "protocol/base/limits.hpp"

namespace offstage::renderer {

// Tiled's JSON holds the same things as its XML, so it is converted, and one reader does both. The
// result is empty if the JSON is not Tiled's.
pugi::xml_document xmlOfTiledJson(std::string_view text, const Limits& limits);

}  // namespace offstage::renderer
