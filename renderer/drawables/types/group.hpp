#pragma once

#include "renderer/drawables/common/painter.hpp"

namespace offstage::renderer {

template <>
class Painter<protocol::Group> : public EmptyBox {
 public:
  static constexpr Traits kTraits{Sizing::AnyBox, Snap::Origin, BoxCorners::Square, Drawn::Flat};

  Painter(const protocol::Group& /*fields*/, const MeasureInput& input) : EmptyBox(input) {}
};

}  // namespace offstage::renderer
