#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/read/elements.hpp"

namespace offstage::renderer::svg {
namespace {

// The rectangle that a clip is, if it is one.
std::optional<Rect> asRectangle(const NodePtr& node) {
  if (!node) return {};
  if (const Group* group = std::get_if<Group>(&node->content)) {
    if (group->children.size() != 1 || !group->transform.keepsAxes()) return {};
    const std::optional<Rect> inner = asRectangle(group->children.front());
    return inner ? std::optional(group->transform.boundsOf(*inner)) : std::nullopt;
  }
  const Shape* shape = std::get_if<Shape>(&node->content);
  if (shape == nullptr || !shape->fill) return {};
  const protocol::Path& path = shape->outline->path;
  const std::vector<Vec2>& p = path.points;
  if (p.size() != 4 && (p.size() != 5 || p[4] != p[0])) return {};
  if (std::ranges::count(path.verbs, protocol::Path::Verb::Line) + 1 != std::ssize(p)) return {};
  const auto hasCorners = [&](Vec2 a, Vec2 b) {
    return a == Vec2{p[2].x, p[0].y} && b == Vec2{p[0].x, p[2].y};
  };
  if (!hasCorners(p[1], p[3]) && !hasCorners(p[3], p[1])) return {};
  return shape->outline->bounds;
}

NodePtr clippedBy(NodePtr node, NodePtr clip) {
  if (const std::optional<Rect> rect = asRectangle(clip)) {
    return makeNode(Cropped{makeNode(Layer{std::move(node)}), *rect});
  }
  return makeNode(Masked{std::move(node), std::move(clip), Masked::Kind::Clip});
}

NodePtr withClipShape(NodePtr node, const Style& style, const Scope& scope) {
  std::string_view keyword = "stroke-box";
  std::string_view call = "inset(0)";
  for (const std::string_view word : wordsOf(style[Property::ClipPath])) {
    (word.ends_with(')') ? call : keyword) = word;
  }
  const Rect box = referenceBox(keyword, node->box, style, scope);
  if (std::optional<Shape> shape = basicShape(call, box, scope.basis(style, Scope::Axis::X))) {
    return clippedBy(std::move(node), makeNode(std::move(*shape)));
  }
  scope.document.reading.leftOut.add("the shape of its clip-path");
  return node;
}

NodePtr withClip(NodePtr node, const Style& style, const Scope& scope) {
  constexpr int kLongestClipChain = 32;
  Document& document = scope.document;
  const Style* at = &style;
  std::vector<const Element*> chain;
  // A clip may have a clip of its own.
  while (!at->is(Property::ClipPath, "none") && chain.size() < kLongestClipChain) {
    if (!asUrl((*at)[Property::ClipPath])) return withClipShape(std::move(node), *at, scope);
    const Element* clip = document.followUrl((*at)[Property::ClipPath], "clipPath");
    if (clip == nullptr || document.open.contains(clip) || std::ranges::count(chain, clip) > 0)
      break;
    chain.push_back(clip);
    document.reading.countNode();
    at = &document.styler.styleInPlace(*clip);
    if (at->is(Property::Display, "none")) break;
    Affine transform = transformOf(*clip, *at, node->box, scope);
    if ((*clip)["clipPathUnits"] == "objectBoundingBox") {
      transform = transform * fromUnitsOf(node->box.value_or(Rect{}));
    }
    const NodePtr shapes =
        readInPlace(*clip, {.document = document, .viewport = scope.viewport, .clipping = true});
    node = clippedBy(std::move(node), transformed(shapes, transform));
  }
  return node;
}

NodePtr withMask(NodePtr node, const Style& style, const Scope& scope) {
  Document& document = scope.document;
  const std::string_view value = style[Property::Mask];
  if (isKeyword(value, "none")) return node;
  if (!asUrl(value)) document.reading.leftOut.add("its CSS mask");
  const Element* mask = document.followUrl(value, "mask");
  if (mask == nullptr || document.open.contains(mask)) return node;
  document.noteUndrawn(style, ActsOn::MaskedElement);
  const Style& own = document.styler.styleInPlace(*mask);
  if (own.is(Property::ColorInterpolation, "linearrgb"))
    document.reading.leftOut.add("its color-interpolation");
  NodePtr content;
  if (const std::optional<Rect> region = effectRegionOf(*mask, "maskUnits", node->box, scope)) {
    content = readInPlace(*mask, scope.apart());
    if ((*mask)["maskContentUnits"] == "objectBoundingBox") {
      content = transformed(content, fromUnitsOf(node->box.value_or(Rect{})));
    }
    content = makeNode(Cropped{content, *region});
  }
  const auto kind =
      own.is(Property::MaskType, "luminance") ? Masked::Kind::Luminance : Masked::Kind::Alpha;
  return makeNode(Masked{std::move(node), content, kind});
}

}  // namespace

std::optional<Blend> blendNamed(std::string_view name) {
  for (int i = 0; i < static_cast<int>(Blend::Add); ++i) {
    if (isKeyword(name, nameOf(static_cast<Blend>(i)))) return static_cast<Blend>(i);
  }
  return {};
}

Rect referenceBox(std::string_view keyword, const std::optional<Rect>& box, const Style& style,
                  const Scope& scope) {
  if (isKeyword(keyword, "view-box")) return toRect(scope.viewport);
  const bool withStroke =
      isAmong(keyword, "stroke-box border-box margin-box") && !style.is(Property::Stroke, "none");
  return box.value_or(Rect{}).inflated(withStroke ? strokeWidthOf(style, scope) / 2 : 0);
}

NodePtr withEffects(NodePtr node, const Style& style, const Scope& scope) {
  if (!scope.clipping) node = withFilters(std::move(node), style, scope);
  if (!node) return {};
  node = withClip(std::move(node), style, scope);
  if (scope.clipping) return node;
  node = withMask(std::move(node), style, scope);
  const double opacity = style.opacity(Property::Opacity);
  if (style.is(Property::MixBlendMode, "plus-lighter"))
    scope.document.reading.leftOut.add("its plus-lighter blending");
  const Blend blend = blendNamed(style[Property::MixBlendMode]).value_or(Blend::Normal);
  if (opacity == 1 && blend == Blend::Normal && style.is(Property::Isolation, "auto")) return node;
  return makeNode(Layer{std::move(node), opacity, blend});
}

}  // namespace offstage::renderer::svg
