#include <fmt/core.h>

#include "protocol/base/error.hpp"
#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/read/elements.hpp"

namespace offstage::renderer::svg {
namespace {

constexpr int kDeepestReading = 2 * kDeepestElement;
constexpr double kWorkPerChild = 100;  // Even for one that is not drawn.

bool isGraphic(const Element& element) {
  return isShape(element) || element.is("text") || element.is("use") || element.is("g") ||
         element.is("image") || element.is("svg") || element.is("a") || element.is("switch") ||
         element.is("foreignObject");
}

// As for a reader of English.
bool meetsConditions(const Element& element) {
  if (const auto extensions = element.find("requiredExtensions")) {
    if (!isAmong(withoutOuterSpaces(*extensions),
                 "http://www.w3.org/1999/xhtml http://www.w3.org/1998/math/mathml")) {
      return false;
    }
  }
  const auto languages = element.find("systemLanguage");
  return !languages || std::ranges::any_of(splitAt(*languages, ','), [](std::string_view language) {
    return isKeyword(language.substr(0, language.find('-')), "en");
  });
}

NodePtr readSwitch(const Element& element, const Style& style, const Scope& scope) {
  for (const Element* child : element.children) {
    scope.document.reading.charge(kWorkPerChild);
    if (!isGraphic(*child) || !meetsConditions(*child)) continue;
    // What follows HTML stands in for it.
    if (child->is("foreignObject") &&
        noteForeignObject(*child, scope.document.styler.styleOf(*child, style), scope)) {
      continue;
    }
    return readElement(*child, style, scope);
  }
  return {};
}

// An inner svg, or a symbol. The sides given are those of a use.
NodePtr readViewport(const Element& element, const Style& style, const Scope& scope,
                     std::optional<double> width = {}, std::optional<double> height = {}) {
  const auto length = [&](const char* name, Scope::Axis axis) {
    return scope.length(element[name], style, axis);
  };
  const Rect rect = Rect::fromSize(
      length("x", Scope::Axis::X).value_or(0), length("y", Scope::Axis::Y).value_or(0),
      width.value_or(length("width", Scope::Axis::X).value_or(scope.viewport.width)),
      height.value_or(length("height", Scope::Axis::Y).value_or(scope.viewport.height)));
  const auto viewport =
      fitViewBox(viewBoxOf(element["viewBox"]), rect, element["preserveAspectRatio"]);
  if (!viewport) return {};
  Scope inner = scope;
  inner.viewport = viewport->size;
  NodePtr content = transformed(readChildren(element, style, inner), viewport->transform);
  if (style.is(Property::Overflow, "visible auto")) return content;
  return makeNode(Cropped{std::move(content), rect});
}

NodePtr finishElement(NodePtr content, const Element& element, const Style& style,
                      const Scope& scope) {
  if (content) scope.document.noteUndrawn(style, ActsOn::Anything);
  const Affine transform = transformOf(element, style, boxOf(content), scope);
  return transformed(withEffects(std::move(content), style, scope), transform);
}

bool contains(const Element& outer, const Element& inner) {
  const Element* at = &inner;
  while (at != nullptr && at != &outer) at = at->parent;
  return at != nullptr;
}

NodePtr readUse(const Element& use, const Style& style, const Scope& scope) {
  const Element* target = scope.document.follow(use.link());
  if (target == nullptr || contains(*target, use)) return {};
  if (scope.clipping && !isShape(*target) && !target->is("text")) return {};
  Scope inner = scope;
  inner.context = &style;
  if (style.is(Property::Fill, "context-fill context-stroke") ||
      style.is(Property::Stroke, "context-fill context-stroke")) {
    inner.context = scope.context;
  }
  const auto width = scope.length(use["width"], style, Scope::Axis::X);
  const auto height = scope.length(use["height"], style, Scope::Axis::Y);
  const Digest key =
      digestOf(style.digestOfInherited(), inner.digest(), width.value_or(-1), height.value_or(-1));
  return scope.document.once(*target, key, [&]() -> NodePtr {
    if (!target->is("symbol") && !target->is("svg")) return readElement(*target, style, inner);
    const Style own = scope.document.styler.styleOf(*target, style);
    if (own.is(Property::Display, "none")) return {};
    return finishElement(readViewport(*target, own, inner, width, height), *target, own, inner);
  });
}

NodePtr readContent(const Element& element, const Style& style, const Scope& scope) {
  if (isShape(element)) return readShape(element, style, scope);
  if (element.is("text")) return readText(element, style, scope);
  if (element.is("use")) return readUse(element, style, scope);
  if (scope.clipping) return {};
  if (element.is("image")) return readImage(element, style, scope);
  if (element.is("svg")) return readViewport(element, style, scope);
  if (element.is("switch")) return readSwitch(element, style, scope);
  if (!element.is("foreignObject")) return readChildren(element, style, scope);
  return noteForeignObject(element, style, scope) ? readLabel(element, style, scope) : nullptr;
}

}  // namespace

NodePtr readElement(const Element& element, const Style& parent, const Scope& scope) {
  Reading& reading = scope.document.reading;
  reading.charge(kWorkPerChild);
  if (!isGraphic(element)) return {};
  reading.countNode();
  chargeForReading(element, reading);
  if (!meetsConditions(element)) return {};
  if (reading.depth >= kDeepestReading) {
    throw Error(ErrorCode::LimitExceeded,
                fmt::format("the SVG's references nest more than {} deep", kDeepestReading));
  }
  const Style style = scope.document.styler.styleOf(element, parent);
  if (style.is(Property::Display, "none")) return {};
  if (isShape(element) && style.is(Property::Display, "contents")) return {};
  ++reading.depth;
  NodePtr node = finishElement(readContent(element, style, scope), element, style, scope);
  --reading.depth;
  return node;
}

NodePtr readChildren(const Element& element, const Style& style, const Scope& scope) {
  Group group;
  for (const Element* child : element.children) {
    if (NodePtr node = readElement(*child, style, scope)) group.children.push_back(std::move(node));
  }
  return makeNode(std::move(group));
}

NodePtr readInPlace(const Element& element, const Scope& scope) {
  Document& document = scope.document;
  return document.once(element, scope.digest(), [&] {
    return readChildren(element, document.styler.styleInPlace(element), scope);
  });
}

}  // namespace offstage::renderer::svg
