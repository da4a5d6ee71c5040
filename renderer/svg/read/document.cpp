#include "renderer/svg/read/document.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"
#include "renderer/assets/data_uri.hpp"
#include "renderer/svg/css/syntax.hpp"

namespace offstage::renderer::svg {

void Reading::countNode() {
  constexpr double kWorkPerNode = 2000;
  charge(kWorkPerNode);
  if (++nodes <= limits.maxNodes) return;
  throw limitError(Limit::Nodes, fmt::format("the SVG's references come to more than {} elements "
                                             "(<limit>)",
                                             limits.maxNodes));
}

void chargeForReading(const Element& element, Reading& reading) {
  constexpr double kWorkPerAttributeByte = 10;
  for (const auto& [name, value] : element.attributes) {
    // These are read only once.
    const bool isKept = name == "d" || name == "points" || value.starts_with("data:");
    reading.charge(kWorkPerAttributeByte *
                   static_cast<double>(name.size() + (isKept ? 0 : value.size())));
  }
}

const Element* Document::follow(std::string_view link) {
  if (link.empty()) return nullptr;
  if (link.starts_with('#')) {
    const Element* element = markup.withId(link.substr(1));
    return element != nullptr ? element : markup.withId(percentDecoded(link.substr(1)));
  }
  reading.leftOut.add("the link to " + quote(link));
  return nullptr;
}

const Element* Document::followUrl(std::string_view value, std::string_view name) {
  const std::optional<std::string> url = asUrl(value);
  const Element* element = url ? follow(*url) : nullptr;
  return element != nullptr && (name.empty() || element->is(name)) ? element : nullptr;
}

void Document::noteUndrawn(const Style& style, ActsOn target) {
  for (const Setting& setting : style.undrawn) {
    // The Noto fonts have no axes.
    if (setting.name == "font-variation-settings" && styler.fontFaces().empty()) continue;
    if (targetOfUndrawn(setting.name) == target)
      reading.leftOut.add(fmt::format("its {}", setting.name));
  }
  if (target != ActsOn::Anything) return;
  if (style.moves) reading.leftOut.add("its animation");
  for (size_t i = 0; style.unread.any() && i < kPropertyCount; ++i) {
    if (!style.unread[i]) continue;
    reading.leftOut.add(fmt::format("a CSS value of its {}", rowOf(static_cast<Property>(i)).name));
  }
}

NodePtr Document::once(const Element& element, const Digest& key,
                       const std::function<NodePtr()>& make) {
  const Digest whole = digestOf(element.serial, key);
  if (const auto known = nodes.find(whole); known != nodes.end()) return known->second;
  if (!open.insert(&element).second) return {};
  reading.countNode();
  NodePtr node = make();
  open.erase(&element);
  return nodes[whole] = std::move(node);
}

LengthBasis Scope::basis(const Style& style, Axis axis) const {
  double whole = axis == Axis::X ? viewport.width : viewport.height;
  if (axis == Axis::Diagonal) whole = meanSideOf(viewport);
  return document.styler.basisOf(style, whole);
}

std::optional<double> Scope::length(std::string_view text, const Style& style, Axis axis) const {
  if (text.empty()) return {};
  const std::optional<double> length = parseLength(text, basis(style, axis));
  if (!length && hasUnreadCss(text)) document.reading.leftOut.add("the length " + quote(text));
  return length;
}

std::optional<double> Scope::length(const Element& element, const Style& style,
                                    Property property) const {
  const std::string_view name = rowOf(property).name;
  Axis axis = name.ends_with('x') || name == "width" ? Axis::X : Axis::Y;
  if (property == Property::R) axis = Axis::Diagonal;
  return length(style[property].empty() ? element[name] : style[property], style, axis);
}

Digest Scope::digest() const {
  if (context == nullptr) return digestOf(viewport, clipping);
  return digestOf(viewport, clipping, digestOfBytes((*context)[Property::Fill]),
                  digestOfBytes((*context)[Property::Stroke]), context->currentColor);
}

}  // namespace offstage::renderer::svg
