#pragma once

#include <glm/mat4x4.hpp>

#include "renderer/canvas/layer.hpp"

namespace offstage::renderer {

// The camera and the lights, settled for a frame of one size.
struct Viewpoint {
  glm::dmat4 toDevice{1};  // From the world to homogeneous frame pixels.
  glm::dvec4 distance{0};  // Its dot product with a point is how far in front of the eye that is.
  double flatDepth = 0;    // Where 2D lies, from -1 to 1: at the camera's target.
  Lighting lighting;
};

struct PlacedModel {
  const Model& model;
  std::string_view file;
  glm::dmat4 toWorld;
  Color fill;
  Rank rank;  // By globalZ. At zero, and if transparent, a part goes to a 3D queue instead.
};

// False if the whole model is out of view.
bool paintModel(Easel& easel, const PlacedModel& placed, const Viewpoint& viewpoint,
                const View& view);

// Each pixel of a plane averages this many texels each way.
constexpr double kPlaneOversampling = 2;

struct Plane {
  glm::dmat4 toDevice;  // From its x and y.
  Rect content;         // Roughly where it will be painted. This only sets the resolution.
  Depth depth = Depth::Test;
};

// Paints to a texture as fine as the plane appears, and places that. False if it is out of view.
bool paintPlane(Easel& easel, Plane plane, const View& view, const Painter& paint);

// Paints as usual, but through the depth buffer, at depth `z`.
void paintFlat(Easel& easel, double z, Depth depth, const View& view, const Painter& paint);

// A 2D transform as a 3D one that scales z by `depthScale`.
glm::dmat4 lifted(const Affine& transform, double depthScale = 1);

Float4 linearOf(const Color& color);

}  // namespace offstage::renderer
