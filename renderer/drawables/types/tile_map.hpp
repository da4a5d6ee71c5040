#pragma once

#include "protocol/base/blame.hpp"
#include "renderer/drawables/common/image_box.hpp"
#include "renderer/drawables/common/painter.hpp"
#include "renderer/drawables/common/source_warnings.hpp"
#include "renderer/fills/images/map_fill.hpp"

namespace offstage::renderer {

template <>
class Painter<protocol::TileMap> {
 public:
  static constexpr Traits kTraits{Sizing::KeepsAspect, Snap::Corners, BoxCorners::Square,
                                  Drawn::Flat};

  static bool distorts(const protocol::TileMap& /*fields*/) { return true; }

  Painter(const protocol::TileMap& fields, const MeasureInput& input)
      : fields_(fields),
        place_(input.drawable.place),
        source_(input.resources.maps.find(fields, place_)),
        box_(toRect(source_.map->box())),
        time_(input.resources.images.time()),
        size_(boxKeepingAspect({box_.width(), box_.height()}, input.box.width, input.box.height)) {}

  Size size() const { return size_; }
  Ink ink(const View& view) const {
    return {toLocal(view).boundsOf(toRect(source_.map->at(time_).bounds())),
            rimOfMap(view.transform * toLocal(view))};
  }

  void warn(WarningLog& warnings, Place place, const View& /*view*/) const {
    for (const SourceImage& image : source_.images) warnOfSource(image, warnings, place);
    for (const std::string& sentence : source_.map->leftOut()) {
      warnings.add(WarningCode::UnsupportedFeature, "map " + quote(source_.name) + ": " + sentence,
                   place);
    }
  }

  void paint(PaintContext& context, View view) const {
    view.transform = view.transform * toLocal(view);
    blame(place_, "src", [&] { fillMap(context, source_.map->at(time_), fields_.sampling, view); });
  }

 private:
  // The map stays upright where y points up.
  Affine toLocal(const View& view) const {
    const Affine toBox = Affine::between(box_, toRect(size_));
    return view.yUp ? Affine::flipping(size_.height) * toBox : toBox;
  }

  const protocol::TileMap& fields_;
  Place place_;
  const MapSources::Entry& source_;
  Rect box_;  // In the map's pixels.
  double time_;
  Size size_;
};

}  // namespace offstage::renderer
