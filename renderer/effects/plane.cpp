#include "renderer/effects/plane.hpp"

#include "renderer/queue/meshes/lighting.hpp"
#include "renderer/record/polygon.hpp"
#include "renderer/record/projected_area.hpp"
#include "renderer/record/surface.hpp"

namespace offstage::renderer {
namespace {

constexpr double kLargestPlaneSide = 4096;

// Texels for each unit of x and y: what the most magnified corner needs, within a size limit.
// A plane that is well out of view, leaving room for any blur or shadow, gets the least.
Vec2 resolutionOf(const Plane& plane, const Rect& clip) {
  const glm::dmat4& m = plane.toDevice;
  const Rect reach =
      plane.content.inflated(std::max(plane.content.width(), plane.content.height()));
  if (projectedBounds(m, {reach.left, reach.top, 0}, {reach.right, reach.bottom, 0}, clip)
          .empty()) {
    return {4 / plane.content.width(), 4 / plane.content.height()};
  }
  Vec2 finest;
  for (const Vec2 corner : cornersOf(plane.content, {})) {
    const glm::dvec4 p = m * glm::dvec4(corner.x, corner.y, 0, 1);
    const auto stretch = [&](const glm::dvec4& axis) {
      if (p.w <= 0) return std::numeric_limits<double>::infinity();
      return glm::length(glm::dvec2(axis) - glm::dvec2(p) / p.w * axis.w) / p.w;
    };
    finest = {std::max(finest.x, stretch(m[0])), std::max(finest.y, stretch(m[1]))};
  }
  const auto bounded = [](double scale, double extent) {
    return std::clamp(kPlaneOversampling * scale, 4 / extent, 0.75 * kLargestPlaneSide / extent);
  };
  return {bounded(finest.x, plane.content.width()), bounded(finest.y, plane.content.height())};
}

// Adds `state.image` to the 3D scene as a quad, and returns the pixels that it may cover.
PixelRect placeImage(PaintContext& context, Object3d::Kind kind, State state,
                     const glm::dmat4& texelsToDevice, const Clip& clip) {
  const Rect texels = toRect(context.recorder.frame().textures[state.image].bounds);
  const glm::dmat4 toDevice = texelsToDevice * toMatrix3d(Affine::between({0, 0, 1, 1}, texels));
  const PixelRect bounds = projectedBounds(toDevice, {0, 0, 0}, {1, 1, 0}, clip.rect);
  if (bounds.empty()) return bounds;
  Object3d object{.kind = kind, .toDevice = matrix4(toDevice)};
  object.coveredPixels = projectedSquareArea(toDevice, clip.rect);
  context.recorder.addObject3d(state, std::move(object), bounds, clip);
  return bounds;
}

}  // namespace

bool paintPlane(PaintContext& context, Plane plane, const View& view, const PaintStep& paint) {
  if (!std::isnormal(plane.content.area())) plane.content = {0, 0, 1, 1};
  const Vec2 resolution = resolutionOf(plane, view.clip.rect);
  const Affine toTexels = Affine::scaling(resolution.x, resolution.y);
  const Rect content = toTexels.boundsOf(plane.content);
  const Vec2 center = content.center();
  const PixelRect region =
      roundOut(Rect{}.inflated(kLargestPlaneSide / 2).moved(center.x, center.y));
  View inner = view;
  inner.transform = toTexels;
  inner.clip = {toRect(region)};
  context.recorder.beginPainting(region);
  paint(inner);
  const TextureId texture = context.recorder.endPainting(2);
  if (texture == kNoTexture) return true;
  const PixelRect bounds =
      placeImage(context, Object3d::Kind::Plane, {.depth = plane.depth, .image = texture},
                 plane.toDevice * toMatrix3d(toTexels.inverse()), view.clip);
  if (!bounds.empty() && plane.viewpoint != nullptr && !plane.viewpoint->lighting->showsColor()) {
    Frame& frame = context.recorder.frame();
    const Affine fromSquare = Affine::between({0, 0, 1, 1}, toRect(frame.textures[texture].bounds));
    placeInLighting(frame.objects3d.back(),
                    plane.toWorld * toMatrix3d(toTexels.inverse() * fromSquare), *plane.viewpoint);
  }
  markShownAt(context.recorder.frame(), texture, bounds);
  return !bounds.empty();
}

void paintFlat(PaintContext& context, double z, Depth depth, const View& view,
               const PaintStep& paint) {
  State state = Material(kWhite, view).state;
  // Multisampled pixels cannot be read as a backdrop.
  if (state.readsBackdrop()) return paint(view);
  const PixelRect region = roundOut(view.clip.rect);
  View inner = view;
  inner.clip = {toRect(region)};
  inner.blend = protocol::Blend::Normal;
  context.recorder.beginPainting(region);
  paint(inner);
  state.image = context.recorder.endPainting();
  state.depth = depth;
  if (state.image == kNoTexture) return;
  glm::dmat4 atDepth(1);
  atDepth[3].z = z;
  placeImage(context, Object3d::Kind::Flat, state, atDepth, view.clip);
}

}  // namespace offstage::renderer
