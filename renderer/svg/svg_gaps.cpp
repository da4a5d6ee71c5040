#include "renderer/svg/svg_gaps.hpp"

#include <fmt/core.h>

namespace offstage::renderer {

void spellOutDropShadow(pugi::xml_node shadow, size_t serial) {
  pugi::xml_node filter = shadow.parent();
  const std::string_view name = shadow.name();
  const std::string prefix(name.substr(0, name.find(':') + 1));
  const auto named = [&](const char* kind) { return prefix + kind; };
  const auto share = [&](pugi::xml_node primitive, std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
      if (const pugi::xml_attribute attribute = shadow.attribute(key)) {
        primitive.append_copy(attribute);
      }
    }
    return primitive;
  };
  const auto add = [&](const char* kind, std::initializer_list<const char*> keys) {
    const pugi::xml_node primitive = filter.insert_child_before(named(kind).c_str(), shadow);
    return share(share(primitive, keys), {"color-interpolation-filters", "style", "class"});
  };
  const auto set = [](pugi::xml_node primitive, const char* key, const std::string& value) {
    if (!primitive.attribute(key)) primitive.append_attribute(key) = value.c_str();
  };
  const std::string source = fmt::format("offstage-source-{}", serial);
  const std::string shape = fmt::format("offstage-shadow-{}", serial);

  // The input may be the previous result, which has no name until it has been through this.
  set(add("feOffset", {"in"}), "result", source);
  set(add("feGaussianBlur", {"stdDeviation"}), "stdDeviation", "2");
  const pugi::xml_node offset = add("feOffset", {"dx", "dy"});
  set(offset, "dx", "2");
  set(offset, "dy", "2");
  set(offset, "result", shape);
  add("feFlood", {"id", "flood-color", "flood-opacity", "color"});
  const pugi::xml_node cut = add("feComposite", {});
  set(cut, "in2", shape);
  set(cut, "operator", "in");
  pugi::xml_node merge = add("feMerge", {"x", "y", "width", "height", "result"});
  merge.append_child(named("feMergeNode").c_str());
  set(merge.append_child(named("feMergeNode").c_str()), "in", source);
  filter.remove_child(shadow);
}

std::string_view ignoredStyleIn(std::string_view text) {
  if (text.find("transform-origin") != text.npos) return "its transform-origin";
  if (text.find("var(--") != text.npos) return "its CSS variables";
  return {};
}

}  // namespace offstage::renderer
