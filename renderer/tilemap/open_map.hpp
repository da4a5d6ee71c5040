#pragma once

#include <span>

#include "renderer/tilemap/draw/map_picture.hpp"
#include "renderer/tilemap/map_tiles.hpp"

namespace offstage::renderer {

// Some layers of a map, with the tiles that they use, for the length of one render.
class OpenMap {
 public:
  // `named` has a flag for each of the map's layers. Without it, the visible ones are drawn.
  OpenMap(std::shared_ptr<const MapFile> file, const std::optional<std::vector<bool>>& named,
          const MapOpener& opener);
  OpenMap(const OpenMap&) = delete;

  const PixelRect& box() const { return file_->box; }
  // It is valid until this is called with another time.
  const MapPicture& at(double time);
  int64_t pixelBytes() const { return tiles_.pixelBytes(); }
  // A sentence for each thing that someone would expect to see, but that is not drawn.
  const std::vector<std::string>& leftOut() const { return leftOut_; }

 private:
  struct Layer {
    const MapLayer* fields;
    std::vector<const MapTile*> tiles;  // One for each gid or object, or the layer's image.
    std::vector<MapObject> objects;     // Those with a tile, with their templates applied.
  };

  void addLayer(const MapLayer& fields, bool isNamed);
  void addObjects(const MapLayer::Objects& objects, bool isNamed, Layer& layer);
  void noteMissingTiles(const Layer& layer);
  void note(const MapLayer& layer, std::string_view sentence);
  StampedLayer stampsOf(const Layer& layer, double time) const;

  std::shared_ptr<const MapFile> file_;
  WorkMeter& work_;
  MapTiles tiles_;
  Color background_;
  std::vector<Layer> layers_;
  std::vector<std::string> leftOut_;
  std::optional<MapPicture> picture_;
  double time_ = 0;
};

// Flags the layers that have one of `names`. Throws AssetNotFound for a name that none has.
std::vector<bool> layersNamed(const MapFile& map, std::span<const std::string_view> names);

}  // namespace offstage::renderer
