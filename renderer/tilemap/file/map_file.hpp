#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/base/color.hpp"
#include "renderer/tilemap/file/map_grid.hpp"
#include "renderer/tilemap/file/tile_cells.hpp"

// What Tiled's three kinds of file say. Each stands alone: the files that it names are not opened.
namespace offstage::renderer {

// A gid names a tile among all of a map's tilesets. Its top bits turn the tile.
constexpr uint32_t kGidFlipsX = 1U << 31;
constexpr uint32_t kGidFlipsY = 1U << 30;
constexpr uint32_t kGidSwapsAxes = 1U << 29;  // On a hexagonal map, turns by 60 degrees.
constexpr uint32_t kGidTurns120 = 1U << 28;
constexpr uint32_t kGidTileBits = kGidTurns120 - 1;

struct MapImage {
  std::string source;  // A path, a data: URI, or empty for none.
  std::optional<Color> transparent;
};

struct TilesetFile {
  struct Frame {
    uint32_t tile = 0;
    int milliseconds = 0;
  };
  struct Tile {
    MapImage image;  // In a collection of images.
    std::optional<PixelRect> part;
    std::vector<Frame> frames;
  };

  size_t byteSize() const;

  MapImage image;
  PixelSize tileSize;
  int margin = 0;
  int spacing = 0;
  Vec2 offset;
  std::optional<Vec2> objectAnchor;  // As fractions of an object's size.
  bool takesCellSize = false;
  bool keepsAspect = false;
  std::map<uint32_t, Tile> tiles;  // Only those with an image or frames.
};

struct TilesetUse {
  uint32_t firstGid = 1;
  std::string source;
  std::shared_ptr<const TilesetFile> embedded;  // In place of `source`.
};

// What is absent comes from its template.
struct MapObject {
  std::string templateSource;
  uint32_t gid = 0;
  Vec2 position;
  Size size;  // A side of 0 is the template's, or the tile's.
  std::optional<double> rotation;
  std::optional<double> opacity;
  std::optional<bool> visible;
  bool isText = false;
};

struct TemplateFile {
  size_t byteSize() const;

  std::vector<TilesetUse> tilesets;
  MapObject object;
};

struct MapLayer {
  struct Group {};
  struct Picture {
    MapImage image;
    bool repeatsX = false;
    bool repeatsY = false;
  };
  using Objects = std::vector<MapObject>;  // In the order in which they are drawn.

  std::string name;
  std::optional<size_t> group;  // An earlier layer.
  bool visible = true;
  Vec2 offset;          // These two include its groups'.
  Color tint = kWhite;  // With the opacity.
  std::string blendMode;
  std::variant<Group, TileCells, Objects, Picture> content;
};

struct MapFile {
  size_t byteSize() const;

  MapGrid grid;
  PixelRect box;  // In pixels. That of an infinite map need not start at the origin.
  Color background;
  std::vector<TilesetUse> tilesets;  // By their first gid.
  std::vector<MapLayer> layers;      // From the bottom up, each group before its members.
  double cellCount = 0;
};

}  // namespace offstage::renderer
