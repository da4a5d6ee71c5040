#pragma once

#include <deque>
#include <map>

#include "renderer/assets/asset_loader.hpp"
#include "renderer/tilemap/draw/tile_picture.hpp"
#include "renderer/tilemap/map_library.hpp"

namespace offstage::renderer {

// What the files of a map are read with.
struct MapOpener {
  std::string_view src;
  AssetLoader& assets;
  MapLibrary& library;
  WorkMeter& work;
  std::function<MapSheet::Source(const AssetPtr&)> openImage;
};

struct MapTile {
  struct Frame {
    TilePicture* picture = nullptr;
    double end = 0;  // In milliseconds. It is infinite where the animation stops.
  };

  // Null if its tileset has no such tile.
  TilePicture* pictureAt(double seconds) const;

  const TilesetFile* tileset = nullptr;
  TilePicture* still = nullptr;
  std::vector<Frame> frames;
};

// The tiles that a map uses, and the files that they come from. No other file is read. All are
// asked for first and loaded together, so that a remote source can fetch them at the same time.
class MapTiles {
 public:
  explicit MapTiles(MapOpener opener) : opener_(std::move(opener)) {}

  // Each `path` and `owner` is relative to the map, whose own is empty. This says that a file will
  // be needed.
  void expect(const std::string& path);
  const TemplateFile& objectTemplate(const std::string& path);
  // These two are filled in by load().
  const MapTile& want(const std::vector<TilesetUse>& tilesets, const std::string& owner,
                      uint32_t gid);
  const MapTile& want(const MapImage& image);
  void load();

  bool animates() const { return animates_; }
  // What the images and their halvings can take in memory.
  int64_t pixelBytes() const { return pixelBytes_; }

 private:
  struct Tileset {
    std::string owner;  // The file that its images lie beside.
    std::shared_ptr<const TilesetFile> file;
    std::map<uint32_t, MapTile> tiles;
    std::map<uint32_t, TilePicture*> pictures;
  };

  void expectImagesOf(const Tileset& tileset);
  void loadTile(Tileset& tileset, uint32_t id, MapTile& tile);
  TilePicture* pictureOf(Tileset& tileset, uint32_t id);
  TilePicture* addPicture(MapSheet& sheet, const PixelRect& part);
  MapSheet& sheetOf(const MapImage& image, const std::string& owner);

  MapOpener opener_;
  std::map<std::string, std::shared_ptr<const TemplateFile>> templates_;
  std::map<const TilesetUse*, Tileset*> uses_;
  std::deque<Tileset> tilesets_;  // In the order of first use, which is that of their errors.
  std::deque<std::pair<const MapImage*, MapTile>> wholeImages_;
  std::map<const MapImage*, MapSheet*> images_;
  std::unordered_map<Digest, MapSheet, Digest::Hash> sheets_;
  std::deque<TilePicture> pictures_;
  MapTile unknown_;
  bool animates_ = false;
  int64_t pixelBytes_ = 0;
};

}  // namespace offstage::renderer
