#pragma once

#include <optional>
#include <string_view>

// The properties that change Chromium's picture of an SVG and that are not drawn. Every other
// property of Chromium's is either in properties.hpp or acts only on HTML, the pointer or time.
namespace offstage::renderer::svg {

// Where a property has an effect. A box is the root, a foreignObject or the HTML in one.
enum class ActsOn { Anything, Root, Box, Text, MaskedElement };

// Absent unless it is one of these properties. `name` is in lower case.
std::optional<ActsOn> targetOfUndrawn(std::string_view name);

// Whether a value leaves the picture as it is without the property.
bool changesNothing(std::string_view name, std::string_view value);

}  // namespace offstage::renderer::svg
