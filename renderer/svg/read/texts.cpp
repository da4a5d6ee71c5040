#include "renderer/path/outline.hpp"
#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/read/elements.hpp"
#include "renderer/svg/read/filter_steps.hpp"
#include "renderer/svg/text/html_label.hpp"

namespace offstage::renderer::svg {
namespace {

std::shared_ptr<const TextTrack> trackOf(const Element& textPath, const Style& style,
                                         const Scope& scope) {
  Document& document = scope.document;
  if (textPath.find("path")) document.reading.leftOut.add("the path attribute of a textPath");
  const Element* target = document.follow(textPath.link());
  if (target == nullptr || !target->is("path")) return {};
  const Style& own = document.styler.styleInPlace(*target);
  const OutlinePtr outline = geometryOf(*target, own, scope).outline;
  if (!outline) return {};
  document.reading.charge(MeasuredPath::kWorkPerPoint *
                          static_cast<double>(outline->path.points.size()));
  TextTrack track{MeasuredPath(
      renderer::transformed(outline->path, transformOf(*target, own, outline->bounds, scope)))};
  const double stated = parseNumber((*target)["pathLength"]).value_or(0);
  const double whole = stated > 0 ? stated : track.path.length();
  if (whole <= 0) return {};
  track.start =
      parseLength(textPath["startOffset"], document.styler.basisOf(style, whole)).value_or(0) *
      track.path.length() / whole;
  return std::make_shared<const TextTrack>(std::move(track));
}

NodePtr withTextShadows(const NodePtr& node, const Style& style, const Scope& scope) {
  if (!node || style.is(Property::TextShadow, "none")) return node;
  Group group{{}, {node}};
  for (const std::string_view text : splitAt(style[Property::TextShadow], ',')) {
    std::optional<DropShadow> shadow = parseShadow(text, style, scope);
    if (!shadow) return node;
    scope.document.reading.charge(kWorkPerPrimitive);
    shadow->sigma = shadow->sigma * 0.5;
    Filter filter = filterOf(reachOf(*shadow, node->ink));
    addShadow(filter, {.inputs = {0}, .region = filter.primitives.front().region}, *shadow);
    group.children.push_back(
        makeNode(Filtered{node, std::make_shared<const Filter>(std::move(filter))}));
  }
  std::ranges::reverse(group.children);
  return makeNode(std::move(group));
}

NodePtr nodeOfPiece(TextPiece piece, const Rect& box, const Scope& scope) {
  const Style& style = piece.span->style;
  if (!style.is(Property::Visibility, "visible")) return {};
  scope.document.noteUndrawn(style, ActsOn::Text);
  scope.document.noteUndrawn(style, ActsOn::Anything);
  Shape shape = paintedShape(outlineOf(std::move(piece.outline)), box, style, scope);
  shape.rule = protocol::FillRule::NonZero;
  shape.smooth = true;
  const double opacity = shape.fill ? shape.fill->color.a : 0;
  const NodePtr pictures = makeNode(Layer{makeNode(Group{{}, std::move(piece.pictures)}), opacity});
  NodePtr node = makeNode(Group{{}, {makeNode(std::move(shape)), pictures}});
  if (!scope.clipping) node = withTextShadows(node, style, scope);
  for (const TextSpan* span = piece.span; node && span->parent != nullptr; span = span->parent) {
    scope.document.reading.charge(500);
    node = withEffects(withBox(node, box), span->style, scope);
  }
  return node;
}

NodePtr nodeOfContent(const TextContent& content, const Scope& scope) {
  Document& document = scope.document;
  if (content.characters.empty()) return {};
  if (!document.text)
    document.text.emplace(document.styler, document.reading.leftOut, document.reading.meter);
  SetText text = document.text->set(content);
  Group group;
  for (TextPiece& piece : text.pieces) {
    group.children.push_back(nodeOfPiece(std::move(piece), text.box.value_or(Rect{}), scope));
  }
  return withBox(makeNode(std::move(group)), text.box);
}

}  // namespace

NodePtr readText(const Element& element, const Style& style, const Scope& scope) {
  Document& document = scope.document;
  const auto findTrack = [&](const Element& textPath, const Style& own) {
    return trackOf(textPath, own, scope);
  };
  const TextContent content =
      contentOf(element, style, scope.viewport, document.styler, findTrack, document.reading.meter);
  return nodeOfContent(content, scope);
}

NodePtr readLabel(const Element& element, const Style& style, const Scope& scope) {
  const auto length = [&](Property property) {
    return scope.length(element, style, property).value_or(0);
  };
  const Rect box = Rect::fromSize(length(Property::X), length(Property::Y), length(Property::Width),
                                  length(Property::Height));
  const NodePtr words = nodeOfContent(
      labelOf(element, style, box, scope.document.styler, scope.document.reading.meter), scope);
  return withBox(words, box);
}

}  // namespace offstage::renderer::svg
