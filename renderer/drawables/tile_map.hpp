#pragma once

#include "renderer/drawables/painter.hpp"

namespace offstage::renderer {

template <>
class Painter<protocol::TileMap> : public EmptyBox {
 public:
  static constexpr Traits kTraits{Sizing::FixedContent, Snap::Corners, BoxCorners::Square,
                                  Drawn::Flat};

  Painter(const protocol::TileMap& /*fields*/, const MeasureInput& input) : EmptyBox(input) {
    throw Error(ErrorCode::UnsupportedFormat, "tile maps are not read yet");
  }
};

}  // namespace offstage::renderer
