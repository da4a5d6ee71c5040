#pragma once

#include <vector>

#include "protocol/model/space.hpp"
#include "renderer/queue/frame.hpp"

namespace offstage::renderer {

struct FlatView {
  protocol::ViewMode mode = protocol::ViewMode::Normals;  // Or depth.
  std::vector<Place> backgrounds;  // Their commands are farthest, and other 2D ones nearest.
  // For each camera, the level in the depth view of 2D that is tested against its 3D.
  std::vector<double> testedGreys;
};

// Gives all that is 2D the one colour that it has in the view, and keeps its alpha. Meshes and
// planes in the world shade themselves.
void recolorFlatParts(Frame& frame, const FlatView& view);

}  // namespace offstage::renderer
