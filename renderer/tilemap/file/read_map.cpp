#include "renderer/tilemap/file/read_map.hpp"

#include <fmt/core.h>

#include "protocol/base/blame.hpp"
#include "renderer/tilemap/file/attributes.hpp"
#include "renderer/tilemap/file/gid_decoding.hpp"
#include "renderer/tilemap/file/read_parts.hpp"
#include "renderer/tilemap/file/tiled_xml.hpp"

namespace offstage::renderer {
namespace {

constexpr int kFarthestCell = 1 << 24;

MapGrid readGrid(pugi::xml_node node) {
  if (node.attribute("orientation").value() == std::string_view("oblique")) {
    throw Error(ErrorCode::UnsupportedFormat,
                "it is oblique; orthogonal, isometric, staggered and hexagonal maps are drawn");
  }
  MapGrid grid;
  grid.kind = static_cast<MapGrid::Kind>(
      choiceIn(node, "orientation", {"orthogonal", "isometric", "staggered", "hexagonal"}));
  const bool staggered = grid.kind >= MapGrid::Kind::Staggered;
  grid.cell = {requireInteger(node, "tilewidth", staggered ? 2 : 1, kLargestTileSide),
               requireInteger(node, "tileheight", staggered ? 2 : 1, kLargestTileSide)};
  const size_t order =
      choiceIn(node, "renderorder", {"right-down", "right-up", "left-down", "left-up"});
  grid.upwards = order % 2 == 1;
  grid.leftwards = order >= 2;
  grid.rows = requireInteger(node, "height", 0, kFarthestCell);
  if (!staggered) return grid;
  grid.shiftsColumns = choiceIn(node, "staggeraxis", {"y", "x"}) == 1;
  grid.shiftsEven = choiceIn(node, "staggerindex", {"odd", "even"}) == 1;
  if (grid.kind == MapGrid::Kind::Hexagonal) {
    grid.hexSide = integerIn(node, "hexsidelength", 0, kLargestTileSide).value_or(0);
  }
  return grid;
}

// A layer's `data`, or a chunk of it.
struct CellArea {
  pugi::xml_node holder;
  PixelRect cells;
};

class MapReader {
 public:
  MapReader(pugi::xml_node root, const Limits& limits)
      : root_(root), limits_(limits), map_{.grid = readGrid(root)} {}

  MapFile read(const std::function<void(double)>& chargeCells) {
    size_ = {requireInteger(root_, "width", 0, kFarthestCell), map_.grid.rows};
    map_.background = colorIn(root_, "backgroundcolor").value_or(Color{});
    map_.tilesets = readTilesetsOf(root_);
    readLayers(root_, std::nullopt, 0);
    if (map_.cellCount > static_cast<double>(limits_.maxSourcePixels)) {
      throw limitError(Limit::SourcePixels,
                       fmt::format("its layers have {:.0f} cells; the limit is {} (<limit>)",
                                   map_.cellCount, limits_.maxSourcePixels));
    }
    chargeCells(map_.cellCount);
    PixelRect filled;
    for (const auto& [index, node] : tileLayers_) {
      TileCells cells = inLayer(node, [&, layer = node] { return readCells(layer); });
      filled = filled.united(TileCells::wholeBlocks(cells.bounds()));
      map_.layers[index].content = std::move(cells);
    }
    if (!flagIn(root_, "infinite").value_or(false)) filled = {0, 0, size_.width, size_.height};
    map_.box = pixelsOf(filled.empty() ? PixelRect{0, 0, 1, 1} : filled);
    return std::move(map_);
  }

 private:
  template <typename Read>
  static std::invoke_result_t<Read> inLayer(pugi::xml_node node, const Read& read) {
    return inContext([&] { return "layer " + quote(node.attribute("name").value()); }, read);
  }

  PixelRect pixelsOf(const PixelRect& cells) const {
    const Rect pixels = map_.grid.boundsOf(cells);
    if (!Rect{}.inflated(kFarthestMapPixel).contains(pixels)) {
      refuseMap(fmt::format("it has cells over {} pixels from its origin", kFarthestMapPixel));
    }
    return roundOut(pixels);
  }

  void checkCount(size_t count) const {
    if (count <= static_cast<size_t>(limits_.maxNodes)) return;
    throw limitError(Limit::Nodes, fmt::format("it has more than {} layers, objects and different "
                                               "tiles (<limit>)",
                                               limits_.maxNodes));
  }

  void readLayers(pugi::xml_node parent, std::optional<size_t> group, int depth) {
    if (depth > limits_.maxDepth) {
      throw limitError(Limit::Depth,
                       fmt::format("its groups are more than {} deep (<limit>)", limits_.maxDepth));
    }
    for (const pugi::xml_node node : parent.children()) {
      const std::string_view kind = node.name();
      if (kind != "layer" && kind != "objectgroup" && kind != "imagelayer" && kind != "group") {
        continue;
      }
      checkCount(++count_);
      map_.layers.push_back(inLayer(node, [&] { return readLayer(node, group); }));
      if (kind == "group") readLayers(node, map_.layers.size() - 1, depth + 1);
    }
  }

  // All but its cells, which wait until those of every layer have been counted.
  MapLayer readLayer(pugi::xml_node node, std::optional<size_t> group) {
    const std::string_view kind = node.name();
    // An image layer once had its offset in "x" and "y".
    const bool old = kind == "imagelayer" && !node.attribute("offsetx");
    const double opacity = std::clamp(numberIn(node, "opacity").value_or(1), 0.0, 1.0);
    MapLayer layer{
        .name = node.attribute("name").value(),
        .group = group,
        .visible = flagIn(node, "visible").value_or(true),
        .offset = {numberIn(node, old ? "x" : "offsetx").value_or(0),
                   numberIn(node, old && !node.attribute("offsety") ? "y" : "offsety").value_or(0)},
        .tint = colorIn(node, "tintcolor").value_or(kWhite).faded(opacity),
        .blendMode = node.attribute("mode").value()};
    if (group) {
      layer.offset = layer.offset + map_.layers[*group].offset;
      layer.tint = layer.tint * map_.layers[*group].tint;
    }
    if (kind == "objectgroup") layer.content = readObjects(node);
    if (kind == "imagelayer") {
      layer.content = MapLayer::Picture{readImageOf(node), flagIn(node, "repeatx").value_or(false),
                                        flagIn(node, "repeaty").value_or(false)};
    }
    if (kind != "layer") return layer;
    tileLayers_.emplace_back(map_.layers.size(), node);
    for (const CellArea& area : areasOf(node)) {
      map_.cellCount += TileCells::wholeBlocks(area.cells).area();
    }
    return layer;
  }

  MapLayer::Objects readObjects(pugi::xml_node layer) {
    MapLayer::Objects objects;
    for (const pugi::xml_node node : layer.children("object")) {
      checkCount(++count_);
      objects.push_back(readMapObject(node));
    }
    if (choiceIn(layer, "draworder", {"topdown", "index"}) == 0) {
      std::ranges::stable_sort(objects, {}, [](const MapObject& one) { return one.position.y; });
    }
    return objects;
  }

  std::vector<CellArea> areasOf(pugi::xml_node layer) const {
    const auto cellsOf = [&](pugi::xml_node node) {
      return PixelRect::fromSize(
          integerIn(node, "x", -kFarthestCell, kFarthestCell).value_or(0),
          integerIn(node, "y", -kFarthestCell, kFarthestCell).value_or(0),
          integerIn(node, "width", 0, kFarthestCell).value_or(size_.width),
          integerIn(node, "height", 0, kFarthestCell).value_or(size_.height));
    };
    const pugi::xml_node data = layer.child("data");
    const PixelRect whole = cellsOf(layer);
    std::vector<CellArea> areas;
    for (const pugi::xml_node chunk : data.children("chunk")) {
      areas.push_back({chunk, cellsOf(chunk).moved(whole.left, whole.top)});
    }
    if (areas.empty() && data.first_child()) areas.push_back({data, whole});
    return areas;
  }

  TileCells readCells(pugi::xml_node layer) {
    TileCells::Writer writer;
    for (const CellArea& area : areasOf(layer)) readArea(layer.child("data"), area, writer);
    count_ += writer.gidCount() - 1;
    TileCells cells = writer.finish();
    pixelsOf(cells.bounds());  // Refuses cells that lie too far out.
    return cells;
  }

  void readArea(pugi::xml_node data, const CellArea& area, TileCells::Writer& writer) const {
    const PixelRect& cells = area.cells;
    const int64_t wanted = sizeOf(cells).area();
    const auto refuseCount = [&](const std::string& found) {
      refuseMap(fmt::format("its data has {} cells, but {}x{} needs {}", found, cells.width(),
                            cells.height(), wanted));
    };
    int64_t seen = 0;
    int x = cells.left;
    int y = cells.top;
    decodeGids(data, area.holder, [&](std::span<const uint32_t> gids) {
      seen += std::ssize(gids);
      if (seen > wanted) refuseCount("too many");
      for (const uint32_t gid : gids) {
        writer.set(x, y, (gid & kGidTileBits) != 0 ? gid : 0);
        if (++x < cells.right) continue;
        x = cells.left;
        ++y;
      }
      checkCount(count_ + writer.gidCount() - 1);
    });
    // Tiled lets <tile> elements stop early, and data be blank.
    const bool mayStop = seen == 0 || area.holder.child("tile");
    if (seen < wanted && !mayStop) refuseCount(std::to_string(seen));
  }

  pugi::xml_node root_;
  const Limits& limits_;
  MapFile map_;
  PixelSize size_;  // In cells.
  size_t count_ = 0;
  std::vector<std::pair<size_t, pugi::xml_node>> tileLayers_;
};

}  // namespace

MapFile readMap(std::string_view bytes, const Limits& limits,
                const std::function<void(double)>& chargeCells) {
  const pugi::xml_document xml = parseTiledFile(bytes, "map", limits);
  return MapReader(xml.document_element(), limits).read(chargeCells);
}

}  // namespace offstage::renderer
