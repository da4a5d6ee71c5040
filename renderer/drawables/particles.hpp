#pragma once

#include "renderer/drawables/painter.hpp"

namespace offstage::renderer {

template <>
class Painter<protocol::Particles> : public EmptyBox {
 public:
  static constexpr Traits kTraits{Sizing::AnyBox, Snap::Origin, BoxCorners::Square, Drawn::Flat};

  Painter(const protocol::Particles& /*fields*/, const MeasureInput& input) : EmptyBox(input) {
    throw Error(ErrorCode::UnsupportedFormat, "particles are not drawn yet");
  }
};

}  // namespace offstage::renderer
