#pragma once

#include <optional>
#include <string_view>

#include "renderer/svg/css/numbers.hpp"

namespace offstage::renderer::svg {

// SVG's attribute, whose numbers have no units.
std::optional<Affine> parseTransformAttribute(std::string_view text);

// CSS's property. Percentages are of `box`. Steps in 3D are flattened; perspective is not read.
std::optional<Affine> parseTransformProperty(std::string_view text, Size box, LengthBasis basis);

// A point in a box, such as "center" or "right 10px".
std::optional<Vec2> parsePosition(std::string_view text, Size box, LengthBasis basis);

}  // namespace offstage::renderer::svg
