#include "renderer/canvas/solid_painter.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "renderer/canvas/polygon.hpp"

namespace offstage::renderer {
namespace {

constexpr double kLargestPlaneSide = 4096;

// In WorkMeter units, from timings on llvmpipe.
constexpr double kFragmentWork = 6;
constexpr double kFragmentWorkPerLight = 1.5;

Matrix4 matrix4(const glm::dmat4& matrix) {
  Matrix4 floats;
  std::copy_n(glm::value_ptr(matrix), floats.size(), floats.begin());
  return floats;
}

// The pixels within the clip that a box can cover. Empty if it is outside the frustum.
PixelRect projectedBounds(const glm::dmat4& toDevice, glm::dvec3 low, glm::dvec3 high,
                          const Rect& clip) {
  unsigned outsideOfAll = ~0U;
  bool reachesEye = false;
  std::array<Vec2, 8> corners;
  for (size_t i = 0; i < corners.size(); ++i) {
    const glm::dvec4 p =
        toDevice * glm::dvec4(glm::mix(low, high, glm::bvec3(i & 1, i & 2, i & 4)), 1);
    if (!std::isfinite(p.x + p.y + p.z + p.w)) return {};
    unsigned outside = 0;
    for (const bool past : {p.x<clip.left * p.w, p.x> clip.right * p.w,
                            p.y<clip.top * p.w, p.y> clip.bottom * p.w, p.z<-p.w, p.z> p.w}) {
      outside = outside << 1 | (past ? 1 : 0);
    }
    outsideOfAll &= outside;
    reachesEye = reachesEye || p.w <= 0;
    corners[i] = {p.x / p.w, p.y / p.w};
  }
  if (outsideOfAll != 0) return {};
  return roundOut(reachesEye ? clip : boundsOf(corners).intersected(clip));
}

glm::dvec3 pointOf(const std::array<float, 3>& point) { return glm::make_vec3(point.data()); }

// The sum of the triangles' areas within `bounds`, at most. Overlapping ones are each shaded.
double shadedArea(const Primitive& primitive, const glm::dmat4& toDevice, const Rect& bounds) {
  std::vector<std::optional<Vec2>> points;  // Absent behind the eye.
  points.reserve(primitive.vertices.size());
  for (const MeshVertex& vertex : primitive.vertices) {
    const glm::dvec4 p = toDevice * glm::dvec4(pointOf(vertex.position), 1);
    points.push_back(p.w > 0 ? std::optional(Vec2{p.x / p.w, p.y / p.w}) : std::nullopt);
  }
  double area = 0;
  for (size_t i = 0; i < primitive.indices.size(); i += 3) {
    const auto& a = points[primitive.indices[i]];
    const auto& b = points[primitive.indices[i + 1]];
    const auto& c = points[primitive.indices[i + 2]];
    if (a && b && c) {
      const std::array corners{*a, *b, *c};
      const Rect box = boundsOf(corners).intersected(bounds);
      if (!box.empty()) area += std::min(box.area(), std::abs(areaOf(corners)));
    } else if (a || b || c) {
      area += bounds.area() / 8;  // Most that pass the eye are out of view.
    }
  }
  return area;
}

Solid solidOf(const ModelPart& part, const glm::dmat4& toWorld, const Viewpoint& viewpoint) {
  const glm::dmat3 linear(toWorld);
  // The cofactors, unlike the inverse, exist for a flattened model too.
  const glm::dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                             glm::cross(linear[0], linear[1]));
  const double size =
      glm::length(cofactors[0]) + glm::length(cofactors[1]) + glm::length(cofactors[2]);
  Solid solid{.primitive = part.primitive,
              .toDevice = matrix4(viewpoint.toDevice * toWorld),
              .toWorld = matrix4(toWorld),
              .mirrored = glm::determinant(linear) < 0};
  const glm::dmat3 normals = cofactors / (solid.mirrored ? -size : size);
  std::copy_n(glm::value_ptr(normals), 9, solid.normalsToWorld.begin());
  return solid;
}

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

PixelRect placeImage(Easel& easel, Solid::Kind kind, State state, const glm::dmat4& texelsToDevice,
                     const Clip& clip) {
  const Rect texels = toRect(easel.recorder.frame().textures[state.image].bounds);
  const glm::dmat4 toDevice = texelsToDevice * lifted(Affine::between({0, 0, 1, 1}, texels));
  const PixelRect bounds = projectedBounds(toDevice, {0, 0, 0}, {1, 1, 0}, clip.rect);
  if (!bounds.empty())
    easel.recorder.addSolid(state, {.kind = kind, .toDevice = matrix4(toDevice)}, bounds, clip);
  return bounds;
}

}  // namespace

glm::dmat4 lifted(const Affine& t, double depthScale) {
  return {{t.a, t.b, 0, 0}, {t.c, t.d, 0, 0}, {0, 0, depthScale, 0}, {t.e, t.f, 0, 1}};
}

Float4 linearOf(const Color& color) {
  const auto linear = [](double c) {
    return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
  };
  return float4(linear(color.r), linear(color.g), linear(color.b), color.a);
}

bool paintModel(Easel& easel, const PlacedModel& placed, const Viewpoint& viewpoint,
                const View& view) {
  easel.recorder.frame().lighting = viewpoint.lighting;
  const Color tint = view.silhouette ? kWhite : view.tint.faded(placed.fill.a);
  easel.work.charge(100.0 * placed.model.parts.size(), "placing meshes");
  bool seen = false;
  for (const ModelPart& part : placed.model.parts) {
    const glm::dmat4 toWorld = placed.toWorld * glm::make_mat4(part.transform.data());
    const glm::dvec3 low = pointOf(part.primitive->low);
    const glm::dvec3 high = pointOf(part.primitive->high);
    const PixelRect bounds =
        projectedBounds(viewpoint.toDevice * toWorld, low, high, view.clip.rect);
    if (bounds.empty()) continue;
    seen = true;
    Solid solid = solidOf(part, toWorld, viewpoint);
    if (view.silhouette) solid.kind = Solid::Kind::Silhouette;
    solid.color = linearOf(placed.fill);
    solid.tint = premultiplied(tint);
    const bool transparent =
        tint.a < 1 || part.primitive->material.alpha == MeshMaterial::Alpha::Blended;
    Rank rank = placed.rank == Rank{} ? Rank{Queue::Opaque3d} : placed.rank;
    if (transparent) {
      rank = {Queue::Transparent3d,
              -glm::dot(viewpoint.distance, toWorld * glm::dvec4((low + high) / 2.0, 1))};
    }
    easel.recorder.setRank(rank);
    easel.recorder.addSolid({.depth = transparent ? Depth::Test : Depth::TestAndWrite},
                            std::move(solid), bounds, view.clip);
    easel.work.charge((kFragmentWork + kFragmentWorkPerLight * viewpoint.lighting.lights.size()) *
                          shadedArea(*part.primitive, viewpoint.toDevice * toWorld, toRect(bounds)),
                      "shading in 3D");
  }
  return seen;
}

bool paintPlane(Easel& easel, Plane plane, const View& view, const Painter& paint) {
  if (!std::isnormal(plane.content.area())) plane.content = {0, 0, 1, 1};
  const Vec2 resolution = resolutionOf(plane, view.clip.rect);
  const Affine toTexels = Affine::scaling(resolution.x, resolution.y);
  const Rect content = toTexels.boundsOf(plane.content);
  const Vec2 center{(content.left + content.right) / 2, (content.top + content.bottom) / 2};
  const PixelRect region =
      roundOut(Rect{}.inflated(kLargestPlaneSide / 2).moved(center.x, center.y));
  View inner = view;
  inner.transform = toTexels;
  inner.clip = {toRect(region)};
  easel.recorder.beginPainting(region);
  paint(inner);
  const TextureId texture = easel.recorder.endPainting(2);
  if (texture == kNoTexture) return true;
  const PixelRect bounds =
      placeImage(easel, Solid::Kind::Plane, {.depth = plane.depth, .image = texture},
                 plane.toDevice * lifted(toTexels.inverse()), view.clip);
  for (Texture& made : std::span(easel.recorder.frame().textures).subspan(texture)) {
    if (auto* painting = std::get_if<Painting>(&made.content)) painting->shownAt = bounds;
  }
  return !bounds.empty();
}

void paintFlat(Easel& easel, double z, Depth depth, const View& view, const Painter& paint) {
  State state = Material(kWhite, view).state;
  // Multisampled pixels cannot be read as a backdrop.
  if (state.readsBackdrop()) return paint(view);
  const PixelRect region = roundOut(view.clip.rect);
  View inner = view;
  inner.clip = {toRect(region)};
  inner.blend = protocol::Blend::Normal;
  easel.recorder.beginPainting(region);
  paint(inner);
  state.image = easel.recorder.endPainting();
  state.depth = depth;
  if (state.image == kNoTexture) return;
  glm::dmat4 atDepth(1);
  atDepth[3].z = z;
  placeImage(easel, Solid::Kind::Flat, state, atDepth, view.clip);
}

}  // namespace offstage::renderer
