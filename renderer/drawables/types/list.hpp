#pragma once

#include "renderer/drawables/common/painter.hpp"

namespace offstage::renderer {

template <>
class Painter<protocol::DrawList> : public EmptyBox {
 public:
  static constexpr Traits kTraits{Sizing::FixedContent, Snap::Origin, BoxCorners::Square,
                                  Drawn::AsList};

  Painter(const protocol::DrawList& fields, const MeasureInput& input)
      : EmptyBox(input), fields_(fields) {}

  const protocol::DrawList& list() const { return fields_; }

 private:
  const protocol::DrawList& fields_;
};

}  // namespace offstage::renderer
