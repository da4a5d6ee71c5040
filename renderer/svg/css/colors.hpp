#pragma once

#include <optional>
#include <string_view>

#include "protocol/base/color.hpp"

namespace offstage::renderer::svg {

// Reads what parseColor does, and currentColor, the system colours of a light page, light-dark(),
// color-mix(), and calc() among the arguments of a colour.
std::optional<Color> parseCssColor(std::string_view text, Color current = kBlack);

}  // namespace offstage::renderer::svg
