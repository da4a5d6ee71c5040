#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/model/filter.hpp"

// CSS filter lists, such as "grayscale(1) blur(8px)".
namespace offstage::protocol {

// Throws InvalidValue, with no pointer.
FilterList parseFilter(std::string_view text);

// The list that lies a fraction of the way between two others. As in CSS, there is one only if both
// have the same functions in the same order, as far as the shorter goes.
std::optional<std::string> mixFilters(std::string_view from, std::string_view to, double fraction);

}  // namespace offstage::protocol
