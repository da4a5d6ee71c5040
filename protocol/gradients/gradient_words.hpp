#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/model/css_gradient.hpp"

namespace offstage::protocol {

// A gradient's text in lower case, cut at its commas and then its spaces. A function within it,
// such as a colour, is one word.
struct GradientWords {
  std::string name;
  std::vector<std::vector<std::string>> arguments;  // None is empty.
};

// These throw an Error that gives the cause.

[[noreturn]] void failGradient(std::string_view cause);

// Also drops what comes along from a style sheet: comments, a property's name and a semicolon.
GradientWords splitGradient(std::string_view text);

// Each is absent if the word is no number and no calc().
std::optional<CssLength> lengthIn(std::string_view word);
std::optional<CssLength> angleIn(std::string_view word);  // Or a percentage of a turn.

}  // namespace offstage::protocol
