#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/read/elements.hpp"

namespace offstage::renderer::svg {
namespace {

// Whether HTML has any text, or anything else that may draw.
bool hasContent(const Element& element, const Style& style, Document& document) {
  if (style.is(Property::Display, "none")) return false;
  const auto paintsBox = [](const Setting& one) {
    return targetOfUndrawn(one.name) == ActsOn::Box;
  };
  if (style.color(Property::BackgroundColor).a > 0 || std::ranges::any_of(style.undrawn, paintsBox))
    return true;
  return std::ranges::any_of(element.children, [&](const Element* child) {
    document.reading.countNode();
    if (child->isText()) return !withoutOuterSpaces(child->text).empty();
    if (isAmong(child->name, "style script")) return false;
    return !isAmong(child->name, "div span p br b i font") ||
           hasContent(*child, document.styler.styleOf(*child, style), document);
  });
}

}  // namespace

bool noteForeignObject(const Element& element, const Style& style, const Scope& scope) {
  const bool isEmpty = scope.length(element, style, Property::Width).value_or(0) <= 0 ||
                       scope.length(element, style, Property::Height).value_or(0) <= 0;
  if (isEmpty && !style.is(Property::Overflow, "visible")) return false;
  if (!style.is(Property::Visibility, "visible") || !hasContent(element, style, scope.document))
    return false;
  scope.document.reading.leftOut.add("the layout of the HTML in a foreignObject");
  return true;
}

}  // namespace offstage::renderer::svg
