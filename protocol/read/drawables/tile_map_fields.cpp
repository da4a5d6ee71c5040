#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/common/shared_choices.hpp"
#include "protocol/read/drawables/drawable_types.hpp"

namespace offstage::protocol {
namespace {

std::vector<std::string_view> readLayerNames(const Json& value) {
  std::vector<std::string_view> names;
  for (const Json& name : readArray(value, "an array of the names of layers")) {
    if (!isAbsent(name)) names.push_back(readString(name));
  }
  return names;
}

constexpr KindOf<readLayerNames> kLayerNames{
    {.schema = kArrayOfItems, .item = &kFreeText, .traits = {.onlyText = true}}};

constexpr Row kTileMapRows[] = {
    field<&TileMap::src>("src", kSource, "A Tiled map, as TMX or JSON.").required(),
    field<&TileMap::layers>("layers", kLayerNames, "Draws only the layers and groups named.")
        .forExample(R"(["Ground"])"),
    field<&TileMap::sampling>("sampling", choice<kSamplings>(), "nearest keeps pixel art sharp."),
};

}  // namespace

constexpr Table<TileMap> kTileMapFields{
    {.name = "tilemap",
     .type = "tilemap",
     .description = "A Tiled map. One of width and height alone keeps its aspect.",
     .manual = "tile-maps.md#fields"},
    kTileMapRows};

}  // namespace offstage::protocol
