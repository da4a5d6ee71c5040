#pragma once

#include "renderer/effects/layer.hpp"
#include "renderer/record/projection.hpp"

namespace offstage::renderer {

// Each pixel of a plane averages this many texels each way.
constexpr double kPlaneOversampling = 2;

struct Plane {
  glm::dmat4 toDevice;  // From its x and y.
  Rect content;         // Roughly where it will be painted. This only sets the resolution.
  Depth depth = Depth::Test;
  // For the views of normals and depth. Without a viewpoint it counts as 2D there.
  const Viewpoint* viewpoint = nullptr;
  glm::dmat4 toWorld{1};
};

// Paints to a texture as fine as the plane appears, and places that. False if it is out of view.
bool paintPlane(PaintContext& context, Plane plane, const View& view, const PaintStep& paint);

// Paints as usual, but through the depth buffer, at depth `z`.
void paintFlat(PaintContext& context, double z, Depth depth, const View& view,
               const PaintStep& paint);

}  // namespace offstage::renderer
