#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/model/css_gradient.hpp"

// CSS's linear-gradient(), radial-gradient() and conic-gradient(), and their repeating forms.
namespace offstage::protocol {

// True if the text is meant as one, however wrongly it is written.
bool looksLikeGradient(std::string_view text);

// Throws an Error that gives the cause.
CssGradient parseGradient(std::string_view text);

// What lies a part of the way between two that differ only in their numbers and colours.
std::optional<std::string> mixGradients(std::string_view from, std::string_view to, double part);

}  // namespace offstage::protocol
