#include "renderer/svg/picture/node.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"
#include "renderer/path/outline.hpp"
#include "renderer/svg/picture/filter.hpp"

namespace offstage::renderer::svg {
namespace {

// Drawing a node, and freeing one, take this many calls at once.
constexpr int kDeepestNode = 1024;
constexpr double kBoundless = 1e12;

int depthOf(const NodePtr& node) { return node ? node->depth : 0; }

int depthOf(const Paint& paint) { return paint.pattern ? depthOf(paint.pattern->content) : 0; }

NodePtr finished(Node node, int depthBelow) {
  node.depth = depthBelow + 1;
  if (node.depth > kDeepestNode) {
    throw Error(
        ErrorCode::LimitExceeded,
        fmt::format("the SVG's groups and references nest more than {} deep", kDeepestNode));
  }
  return std::make_shared<const Node>(std::move(node));
}

double reachOf(const Stroke& stroke) {
  if (!stroke.scales) return kBoundless;
  const bool miters = stroke.pen.join == protocol::Join::Miter;
  return stroke.pen.width / 2 * std::max(std::numbers::sqrt2, miters ? stroke.pen.miterLimit : 1);
}

}  // namespace

Outline::Outline(protocol::Path from) : path(std::move(from)), bounds(tightBounds(path)) {}

NodePtr makeNode(Shape shape) {
  if (!shape.outline || shape.outline->path.verbs.size() < 2) return {};
  const Rect box = shape.outline->bounds;
  Rect ink = shape.fill ? box : Rect{};
  if (shape.stroke) ink = box.inflated(reachOf(*shape.stroke));
  const int depth = std::max(shape.fill ? depthOf(*shape.fill) : 0,
                             shape.stroke ? depthOf(shape.stroke->paint) : 0);
  return finished({std::move(shape), ink, box}, depth);
}

NodePtr makeNode(Image image) {
  const Rect area = image.area;
  return finished({std::move(image), area, area}, 0);
}

NodePtr makeNode(Group group) {
  std::erase(group.children, nullptr);
  if (group.children.empty() || !group.transform.invertible()) return {};
  if (group.children.size() == 1 && group.transform == Affine{}) return group.children.front();
  Node node{.leaves = 0};
  int depth = 0;
  for (const NodePtr& child : group.children) {
    if (!child->ink.empty()) node.ink = node.ink.united(group.transform.boundsOf(child->ink));
    node.blends |= child->blends;
    node.leaves += child->leaves;
    depth = std::max(depth, child->depth);
    if (!child->box) continue;
    const Rect box = group.transform.boundsOf(*child->box);
    const Rect old = node.box.value_or(box);
    node.box = {std::min(old.left, box.left), std::min(old.top, box.top),
                std::max(old.right, box.right), std::max(old.bottom, box.bottom)};
  }
  node.content = std::move(group);
  return finished(std::move(node), depth);
}

NodePtr makeNode(Cropped cropped) {
  if (!cropped.child || cropped.rect.contains(cropped.child->ink)) return cropped.child;
  const Node& child = *cropped.child;
  const Rect ink = child.ink.intersected(cropped.rect);
  return finished({std::move(cropped), ink, child.box, child.blends, child.leaves}, child.depth);
}

NodePtr makeNode(Masked masked) {
  if (!masked.child) return {};
  const Node& child = *masked.child;
  const Rect ink = child.ink.intersected(inkOf(masked.mask));
  const int depth = std::max(child.depth, depthOf(masked.mask));
  return finished({std::move(masked), ink, child.box, false, child.leaves}, depth);
}

NodePtr makeNode(Layer layer) {
  if (!layer.child) return {};
  const Node& child = *layer.child;
  const bool blends = layer.blend != Blend::Normal;
  if (layer.opacity == 1 && !blends && !child.blends) return layer.child;
  const Shape* shape = std::get_if<Shape>(&child.content);
  if (!blends && shape != nullptr && shape->fill && !shape->stroke) {
    Shape faded = *shape;
    faded.fill->color = faded.fill->color.faded(layer.opacity);
    return withBox(makeNode(std::move(faded)), child.box);
  }
  const Rect ink = layer.opacity > 0 ? child.ink : Rect{};
  return finished({std::move(layer), ink, child.box, blends}, child.depth);
}

NodePtr makeNode(Filtered filtered) {
  int depth = depthOf(filtered.child);
  int stepsApart = 0;  // Each may be drawn inside the drawing of the next.
  for (const Primitive& primitive : filtered.filter->primitives) {
    const Drawing* drawing = std::get_if<Drawing>(&primitive.effect);
    if (drawing != nullptr) depth = std::max(depth, depthOf(drawing->node));
    if (std::holds_alternative<Morphology>(primitive.effect) ||
        std::holds_alternative<Offset>(primitive.effect))
      ++stepsApart;
  }
  const Rect ink = filtered.filter->primitives.back().region;
  const std::optional<Rect> box = boxOf(filtered.child);
  constexpr int kCallsPerFilter = 4;
  return finished({std::move(filtered), ink, box}, depth + kCallsPerFilter + stepsApart);
}

NodePtr transformed(NodePtr node, const Affine& transform) {
  return transform == Affine{} ? node : makeNode(Group{transform, {std::move(node)}});
}

NodePtr withBox(const NodePtr& node, const std::optional<Rect>& box) {
  if (boxOf(node) == box) return node;
  Group group;
  if (node) group.children = {node};
  return finished(
      {std::move(group), inkOf(node), box, node && node->blends, node ? node->leaves : 0},
      depthOf(node));
}

std::optional<Rect> boxOf(const NodePtr& node) { return node ? node->box : std::nullopt; }

Rect inkOf(const NodePtr& node) { return node ? node->ink : Rect{}; }

OutlinePtr outlineOf(protocol::Path path) {
  return std::make_shared<const Outline>(std::move(path));
}

OutlinePtr outlineOf(const Rect& rect) {
  const Vec2 corners[] = {{rect.left, rect.top},
                          {rect.right, rect.top},
                          {rect.right, rect.bottom},
                          {rect.left, rect.bottom}};
  return outlineOf(linePath(corners, true, false));
}

std::string_view nameOf(Blend blend) {
  constexpr std::string_view kNames[] = {
      "normal",     "multiply",   "screen",     "overlay",    "darken",    "lighten", "color-dodge",
      "color-burn", "hard-light", "soft-light", "difference", "exclusion", "hue",     "saturation",
      "color",      "luminosity", "lighter",    "in",         "out",       "atop",    "xor"};
  return kNames[static_cast<size_t>(blend)];
}

}  // namespace offstage::renderer::svg
