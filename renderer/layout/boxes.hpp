#pragma once

#include <optional>
#include <unordered_map>

#include "protocol/model/drawable.hpp"

namespace offstage::renderer {

// The size and place that a layout gives a drawable.
struct LayoutBox {
  protocol::Extent width;
  protocol::Extent height;
  Vec2 offset;           // Added to the drawable's position.
  bool rounded = false;  // To whole pixels.
  // If the box sticks out of the layouts that hold it: their room, from its own top left.
  std::optional<Rect> overflowedRoom;
};

// A drawable that no layout places has no entry.
using LayoutBoxes = std::unordered_map<const protocol::Drawable*, LayoutBox>;

}  // namespace offstage::renderer
