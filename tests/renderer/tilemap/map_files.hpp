#pragma once

#include <fmt/core.h>

#include "tests/harness/rendering.hpp"

namespace offstage {

constexpr Rgba kRedTile{200, 30, 30, 255};
constexpr Rgba kGreenTile{30, 200, 30, 255};
constexpr Rgba kBlueTile{30, 30, 200, 255};

// Three tiles of 8x8, with no room between them.
inline std::string threeTiles() {
  return pngOf(imageOf(
      {24, 8}, [](int x, int) { return std::array{kRedTile, kGreenTile, kBlueTile}[x / 8]; }));
}

inline std::string tilesetWith(const std::string& content = "") {
  return R"(<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/>)" +
         content + "</tileset>";
}

inline std::string csvLayer(const std::string& cells, const std::string& attributes = "") {
  return fmt::format(R"(<layer {}><data encoding="csv">{}</data></layer>)", attributes, cells);
}

inline std::string mapOf(PixelSize cells, const std::string& content,
                         const std::string& attributes = R"(tilewidth="8" tileheight="8")") {
  return fmt::format(R"(<map width="{}" height="{}" {}>{}</map>)", cells.width, cells.height,
                     attributes, content);
}

inline Files filesWith(const std::string& map) {
  return {{"map.tmx", map}, {"tiles.png", threeTiles()}};
}

// As large as the map. `fields` and `members` start with a comma.
inline std::string mapDocument(const std::string& fields = "", const std::string& members = "") {
  return R"({"width":"auto","height":"auto","scene":{"type":"tilemap","src":"map.tmx")" + fields +
         "}" + members + "}";
}

}  // namespace offstage
