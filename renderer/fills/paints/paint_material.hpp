#pragma once

#include "renderer/record/paint_context.hpp"

namespace offstage::renderer {

bool isOpaque(const protocol::Paint& paint);

// The colour and fill of a paint, for a drawable whose box has this size.
Material materialOf(PaintContext& context, const protocol::Paint& paint, Size box,
                    const View& view);

// Values listed clockwise from the top left as it is seen, in the order of the view's local space.
template <typename T>
std::array<T, 4> localCorners(const std::array<T, 4>& corners, const View& view) {
  return view.yUp ? std::array{corners[3], corners[2], corners[1], corners[0]} : corners;
}

}  // namespace offstage::renderer
