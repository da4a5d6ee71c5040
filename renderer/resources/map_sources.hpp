#pragma once

#include "protocol/model/drawable.hpp"
#include "renderer/resources/images/image_sources.hpp"
#include "renderer/tilemap/open_map.hpp"

namespace offstage::renderer {

// The tile maps of one render.
class MapSources {
 public:
  struct Entry {
    std::string name;  // For messages.
    std::unique_ptr<OpenMap> map;
    std::vector<SourceImage> images;  // Those that have something to warn of.
  };

  MapSources(MapLibrary& library, ImageSources& images, WorkMeter& work)
      : library_(library), images_(images), work_(work) {}

  // `place` is the drawable's own, for errors.
  const Entry& find(const protocol::TileMap& fields, Place place);

  // Time spent on reading maps since the last call.
  double takeMs() { return std::exchange(ms_, 0); }

 private:
  Entry open(const protocol::TileMap& fields, Place place);
  MapSheet::Source sheetOf(const AssetPtr& file, Entry& entry);

  MapLibrary& library_;
  ImageSources& images_;
  WorkMeter& work_;
  // Held here too, as the library does not keep a very large one.
  std::unordered_map<Digest, std::shared_ptr<const MapFile>, Digest::Hash> files_;
  std::unordered_map<Digest, Entry, Digest::Hash> entries_;  // By `src` and `layers`.
  int64_t pixelBytes_ = 0;
  double ms_ = 0;
};

}  // namespace offstage::renderer
