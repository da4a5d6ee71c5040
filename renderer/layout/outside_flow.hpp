#pragma once

#include "renderer/layout/layout_node.hpp"

namespace offstage::renderer {

// What a node that no layout places knows of its parent.
struct ParentBox {
  // Inside its border. Absent if the picture's side is "auto", and no ancestor gives it one.
  std::optional<double> width;
  std::optional<double> height;
  const protocol::Layout* layout = nullptr;
};

// Sizes the node by its own fields and its content, and lays out its descendants in the flow. With
// an `inset` it gets a corner, from that of `parent`. Without one, text wraps to stay in `room`.
void layOutAlone(LayoutNode& box, const ParentBox& parent, double room);

}  // namespace offstage::renderer
