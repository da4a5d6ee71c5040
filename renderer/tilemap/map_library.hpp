#pragma once

#include "renderer/assets/asset.hpp"
#include "renderer/support/lasting_cache.hpp"
#include "renderer/support/work_meter.hpp"
#include "renderer/tilemap/file/map_file.hpp"

namespace offstage::renderer {

// Parses Tiled's files, and keeps them between renders. Errors name the file.
class MapLibrary {
 public:
  MapLibrary(const Limits& limits, const CacheBudget& budget)
      : limits_(limits),
        maps_(budget, 80 << 20),
        tilesets_(budget, 8 << 20),
        templates_(budget, 1 << 20) {}

  std::shared_ptr<const MapFile> map(const Asset& file, WorkMeter& work);
  std::shared_ptr<const TilesetFile> tileset(const Asset& file, WorkMeter& work);
  std::shared_ptr<const TemplateFile> objectTemplate(const Asset& file, WorkMeter& work);

 private:
  Limits limits_;
  LastingCache<MapFile> maps_;
  LastingCache<TilesetFile> tilesets_;
  LastingCache<TemplateFile> templates_;
};

}  // namespace offstage::renderer
