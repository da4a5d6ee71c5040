#pragma once

#include "renderer/support/work_meter.hpp"
#include "renderer/tilemap/draw/sample_canvas.hpp"
#include "renderer/tilemap/file/map_file.hpp"

namespace offstage::renderer {

struct StampedLayer {
  const TileCells* cells = nullptr;
  // With `cells`, one for each of its gids, from a cell's bottom left corner. Otherwise they are in
  // their places, and in order.
  std::vector<Stamp> stamps;
  PixelRect reach;  // Of all the stamps.
};

// A map at one time, as a picture of which any part can be made. Its pixels are the map's own.
class MapPicture {
 public:
  MapPicture(const MapFile& map, const Color& background) : map_(&map), background_(background) {}

  void add(StampedLayer layer);

  const PixelRect& box() const { return map_->box; }
  // The box, and all that may hang over its edges.
  PixelRect bounds() const { return map_->box.united(bounds_); }

  struct Survey {
    Digest digest;    // Of what the samples show, so a change elsewhere in the map keeps it.
    double work = 0;  // What draw() costs. It is 0 if nothing lies there.
  };
  Survey survey(const MapSamples& samples, WorkMeter& work) const;
  PremultipliedImage draw(const MapSamples& samples) const;

 private:
  // Calls `charge(count)` before it tests that many cells or stamps, and `visit(stamp, x, y)` for
  // those in `area`.
  template <typename Charge, typename Visit>
  void forEachStamp(const PixelRect& area, const Charge& charge, const Visit& visit) const;

  const MapFile* map_;
  Color background_;
  std::vector<StampedLayer> layers_;
  PixelRect bounds_;
};

}  // namespace offstage::renderer
