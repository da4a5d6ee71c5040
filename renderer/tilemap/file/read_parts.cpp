#include "renderer/tilemap/file/read_parts.hpp"

#include "protocol/base/blame.hpp"
#include "renderer/tilemap/file/attributes.hpp"
#include "renderer/tilemap/file/tiled_xml.hpp"

namespace offstage::renderer {
namespace {

std::optional<Vec2> readObjectAnchor(pugi::xml_node tileset) {
  const auto index =
      static_cast<int>(choiceIn(tileset, "objectalignment",
                                {"unspecified", "topleft", "top", "topright", "left", "center",
                                 "right", "bottomleft", "bottom", "bottomright"}));
  if (index == 0) return std::nullopt;
  const auto [row, column] = std::div(index - 1, 3);
  return Vec2{column / 2.0, row / 2.0};
}

TilesetFile::Tile readTileEntry(pugi::xml_node node) {
  TilesetFile::Tile tile{readImageOf(node)};
  const auto pixels = [&](const char* name) {
    return integerIn(node, name, 0, kLargestTileSide).value_or(0);
  };
  const auto part =
      PixelRect::fromSize(pixels("x"), pixels("y"), pixels("width"), pixels("height"));
  if (!part.empty()) tile.part = part;
  for (const pugi::xml_node frame : node.child("animation").children("frame")) {
    tile.frames.push_back({static_cast<uint32_t>(requireInteger(frame, "tileid", 0, INT32_MAX)),
                           integerIn(frame, "duration", 0, INT32_MAX).value_or(0)});
  }
  return tile;
}

TilesetFile readTilesetElement(pugi::xml_node node) {
  TilesetFile tileset{readImageOf(node)};
  if (!tileset.image.source.empty()) {
    tileset.tileSize = {requireInteger(node, "tilewidth", 1, kLargestTileSide),
                        requireInteger(node, "tileheight", 1, kLargestTileSide)};
    tileset.margin = integerIn(node, "margin", 0, kLargestTileSide).value_or(0);
    tileset.spacing = integerIn(node, "spacing", 0, kLargestTileSide).value_or(0);
  }
  const pugi::xml_node offset = node.child("tileoffset");
  tileset.offset = {numberIn(offset, "x").value_or(0), numberIn(offset, "y").value_or(0)};
  tileset.objectAnchor = readObjectAnchor(node);
  tileset.takesCellSize = choiceIn(node, "tilerendersize", {"tile", "grid"}) == 1;
  tileset.keepsAspect = choiceIn(node, "fillmode", {"stretch", "preserve-aspect-fit"}) == 1;
  for (const pugi::xml_node child : node.children("tile")) {
    TilesetFile::Tile tile = readTileEntry(child);
    if (tile.image.source.empty() && tile.frames.empty()) continue;
    tileset.tiles[requireInteger(child, "id", 0, INT32_MAX)] = std::move(tile);
  }
  return tileset;
}

}  // namespace

MapImage readImageOf(pugi::xml_node owner) {
  const pugi::xml_node node = owner.child("image");
  MapImage image{node.attribute("source").value(), colorIn(node, "trans")};
  if (const pugi::xml_node data = node.child("data"); data && image.source.empty()) {
    image.source = std::string("data:;base64,") + data.text().get();
  }
  return image;
}

std::vector<TilesetUse> readTilesetsOf(pugi::xml_node owner) {
  std::vector<TilesetUse> uses;
  for (const pugi::xml_node node : owner.children("tileset")) {
    TilesetUse use{gidIn(node, "firstgid").value_or(1), node.attribute("source").value()};
    if (use.source.empty()) {
      use.embedded =
          inContext([&] { return "tileset " + quote(node.attribute("name").value()); },
                    [&] { return std::make_shared<const TilesetFile>(readTilesetElement(node)); });
    }
    uses.push_back(std::move(use));
  }
  std::ranges::stable_sort(uses, {}, &TilesetUse::firstGid);
  return uses;
}

MapObject readMapObject(pugi::xml_node node) {
  const auto length = [&](const char* name) { return numberIn(node, name).value_or(0); };
  return {.templateSource = node.attribute("template").value(),
          .gid = gidIn(node, "gid").value_or(0),
          .position = {length("x"), length("y")},
          .size = {length("width"), length("height")},
          .rotation = numberIn(node, "rotation"),
          .opacity = numberIn(node, "opacity"),
          .visible = flagIn(node, "visible"),
          .isText = !node.child("text").empty()};
}

TilesetFile readTileset(std::string_view bytes, const Limits& limits) {
  return readTilesetElement(parseTiledFile(bytes, "tileset", limits).document_element());
}

TemplateFile readObjectTemplate(std::string_view bytes, const Limits& limits) {
  const pugi::xml_document xml = parseTiledFile(bytes, "template", limits);
  const pugi::xml_node root = xml.document_element();
  return {readTilesetsOf(root), readMapObject(root.child("object"))};
}

}  // namespace offstage::renderer
