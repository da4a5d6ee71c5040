#pragma once

#include <pugixml.hpp>
#include <string_view>

#include "protocol/base/limits.hpp"

namespace offstage::renderer {

// Takes XML or JSON, and refuses a file whose root element is not `root`, which is "map", "tileset"
// or "template".
pugi::xml_document parseTiledFile(std::string_view bytes, std::string_view root,
                                  const Limits& limits);

}  // namespace offstage::renderer
