#include "renderer/fills/shapes/box_fill.hpp"

#include "renderer/fills/paints/paint_material.hpp"
#include "renderer/fills/shapes/box_parts.hpp"
#include "renderer/fills/shapes/figure_fill.hpp"
#include "renderer/path/outline.hpp"
#include "renderer/record/polygon.hpp"

namespace offstage::renderer {
namespace {

// Past this many pixels, the shader's floats lose the place of an edge.
constexpr double kLargestShaderBox = 1 << 15;
// From these areas up, it is faster to shade only the rim of a box or a stroke with the box shader.
constexpr double kLargeBox = 128 * 128;
constexpr double kLargeStroke = 48 * 48;

// A box measured in frame pixels from its centre, along its own sides.
struct BoxSpace {
  Affine fromDevice;
  Vec2 halfSize;
  double scale;  // Of lengths, when circles are kept.
};

std::optional<BoxSpace> spaceOfBox(const Box& box, const Affine& transform) {
  const Rect& rect = box.rect;
  const double radius = box.largestRadius();
  if (radius > 0 && !keepsCircles(transform)) return std::nullopt;
  if (2 * radius > std::min(rect.width(), rect.height()) * (1 + 1e-9)) return std::nullopt;
  const Affine inverse = transform.inverse();
  const Vec2 scale{1 / Vec2{inverse.a, inverse.c}.length(),
                   1 / Vec2{inverse.b, inverse.d}.length()};
  const Vec2 halfSize{rect.width() / 2 * scale.x, rect.height() / 2 * scale.y};
  if (!(std::max(halfSize.x, halfSize.y) < kLargestShaderBox)) return std::nullopt;
  const Vec2 center = rect.center();
  return BoxSpace{Affine::scaling(scale.x, scale.y) * Affine::translation(center * -1) * inverse,
                  halfSize, scale.x};
}

Material withBox(Material material, const Box& box, const BoxSpace& space) {
  material.state.program.coverage = Coverage::Box;
  material.shortcuts.covered = false;
  material.addMap(space.fromDevice, space.halfSize.x, space.halfSize.y);
  const protocol::Radii& r = box.radii;
  const double k = space.scale;
  material.add(float4(r[0] * k, r[1] * k, r[2] * k, r[3] * k));
  return material;
}

// Paints the box but for its interior, which starts `inset` pixels inside the edge. Returns the
// interior, or nothing if it was too small to leave out.
std::vector<PixelRect> fillRim(PaintContext& context, const Material& material, const Box& box,
                               const BoxSpace& space, double inset, const View& view) {
  if (!view.transform.keepsAxes()) {
    const Vec2 reach = space.halfSize + Vec2{0.55, 0.55};
    const Rect around{-reach.x, -reach.y, reach.x, reach.y};
    context.recorder.fill(material, cornersOf(around, space.fromDevice.inverse()), view.clip);
    return {};
  }
  const Rect bounds = view.transform.boundsOf(box.rect);
  if (bounds.area() < (inset > 0 ? kLargeStroke : kLargeBox)) {
    context.recorder.fill(material, roundOut(bounds), view.clip);
    return {};
  }
  const auto [smallest, largest] = std::ranges::minmax(box.radii);
  BoxParts parts = splitBox({bounds, smallest * space.scale, largest * space.scale, inset});
  for (const PixelRect& part : parts.rim) context.recorder.fill(material, part, view.clip);
  return std::move(parts.interior);
}

void fillShaderBox(PaintContext& context, const Material& material, const Box& box,
                   const BoxSpace& space, const View& view) {
  for (const PixelRect& part :
       fillRim(context, withBox(material, box, space), box, space, 0, view)) {
    context.recorder.fill(material, part, view.clip);
  }
}

void fillUprightRect(PaintContext& context, const Material& material, const Rect& bounds,
                     const Clip& clip) {
  if (const std::optional<PixelRect> pixels = wholePixels(bounds)) {
    return context.recorder.fill(withBoundlessBox(material), *pixels, clip);
  }
  const Box box{bounds};
  fillShaderBox(context, material, box, *spaceOfBox(box, {}), {.clip = clip});
}

// The shader treats an arc as straight within a pixel, which is too far off for a circle this
// small.
bool isTinyCircle(const Box& box, const Affine& transform) {
  constexpr double kLargestTinyCircle = 1.75;
  const double diameter = std::max(box.rect.width(), box.rect.height());
  if (2 * *std::min_element(box.radii.begin(), box.radii.end()) < diameter * (1 - 1e-6))
    return false;
  return diameter * transform.largestAxisScale() < kLargestTinyCircle;
}

}  // namespace

Box boxOf(const Rect& rect, const protocol::Radii& radii, const View& view) {
  if (radii == protocol::Radii{}) return {rect};
  return {rect, fitRadii(localCorners(radii, view), {rect.width(), rect.height()})};
}

bool keepsCircles(const Affine& transform) {
  const Vec2 x{transform.a, transform.b};
  const Vec2 y{transform.c, transform.d};
  return std::abs(x.dot(x) - y.dot(y)) + std::abs(x.dot(y)) < 1e-6 * x.dot(x);
}

Material withBoundlessBox(Material material) {
  material.state.program.coverage = Coverage::Box;
  material.addMap(Affine::scaling(0, 0), 1, 1);
  material.add({});
  return material;
}

std::optional<Material> withBoxCoverage(const Material& material, const Box& box,
                                        const Affine& transform) {
  const std::optional<BoxSpace> space = spaceOfBox(box, transform);
  return space ? std::optional(withBox(material, box, *space)) : std::nullopt;
}

void fillBox(PaintContext& context, const Material& material, const Box& box, const View& view) {
  if (box.rect.empty()) return;
  if (isTinyCircle(box, view.transform)) {
    const double insetForSameArea = box.rect.width() * (2 - std::sqrt(std::numbers::pi)) / 4;
    return fillBox(context, material, {box.rect.inflated(-insetForSameArea)}, view);
  }
  if (box.largestRadius() == 0 && view.transform.keepsAxes()) {
    const Rect nearby = toRect(roundOut(view.clip.rect));
    const Rect bounds = view.transform.boundsOf(box.rect).intersected(nearby);
    if (bounds.empty()) return;
    if (std::max(bounds.width(), bounds.height()) < kLargestShaderBox) {
      return fillUprightRect(context, material, bounds, view.clip);
    }
  }
  const std::optional<BoxSpace> space = spaceOfBox(box, view.transform);
  if (!space) {
    const protocol::Path outline = roundedRectPath(box.rect, box.radii);
    return fillFigure(context, material, {outline, view.transform}, view.clip);
  }
  fillShaderBox(context, material, box, *space, view);
}

bool strokeBox(PaintContext& context, const Material& material, const Box& box,
               const protocol::Pen& pen, const View& view) {
  const bool mitred = pen.join == protocol::Join::Miter && pen.miterLimit >= std::numbers::sqrt2;
  if (!pen.dash.empty() || (!mitred && pen.join != protocol::Join::Round)) return false;
  if (box.rect.empty()) return false;
  Box outer{box.rect.inflated(pen.width / 2), box.radii};
  for (double& radius : outer.radii) {
    if (radius > 0 || !mitred) radius += pen.width / 2;
  }
  return fillRing(context, material, outer, pen.width, view);
}

bool fillRing(PaintContext& context, const Material& material, const Box& outer, double width,
              const View& view) {
  if (!keepsCircles(view.transform)) return false;
  const std::optional<BoxSpace> space = spaceOfBox(outer, view.transform);
  if (!space) return false;
  Material ring = withBox(material, outer, *space);
  ring.state.program.coverage = Coverage::Ring;
  ring.add(float4(width * space->scale, 0, 0, 0));
  fillRim(context, ring, outer, *space, width * space->scale, view);
  return true;
}

}  // namespace offstage::renderer
