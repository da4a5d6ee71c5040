#pragma once

#include <pugixml.hpp>
#include <string_view>

// What browsers draw and librsvg 2.54 does not.
namespace offstage::renderer {

// Puts the primitives that define an feDropShadow in its place. librsvg would skip it, and
// draw nothing for an element whose filter is then empty.
void spellOutDropShadow(pugi::xml_node shadow, size_t serial);

// Names a feature that librsvg ignores in a style sheet, or in an attribute's name or value. Empty
// if there is none.
std::string_view ignoredStyleIn(std::string_view text);

}  // namespace offstage::renderer
