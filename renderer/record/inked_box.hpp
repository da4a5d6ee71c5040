#pragma once

#include <optional>

#include "protocol/model/drawable.hpp"
#include "renderer/record/view.hpp"

namespace offstage::renderer {

// The box round some drawables, in frame pixels, and to a fraction of one.
class InkedBox {
 public:
  // `radii` are those of `ink`, from its local top left, if that is the drawable's own box.
  void add(const Rect& ink, const protocol::Radii& radii, const View& view);

  const Rect& bounds() const { return bounds_; }

  struct Rounded {
    Rect rect;  // It is not clipped.
    protocol::Radii radii;
  };
  // The first drawable's box, if that has round corners and no later one is drawn outside them.
  const std::optional<Rounded>& rounded() const { return rounded_; }

 private:
  Rect bounds_;
  std::optional<Rounded> rounded_;
};

}  // namespace offstage::renderer
