#pragma once

#include <span>
#include <string>
#include <string_view>

namespace offstage {

// The name that a user who wrote `written` most likely meant, or nothing if none is close.
std::string_view nearestName(std::string_view written, std::span<const std::string_view> names);
// The same, but only for a typing mistake or an abbreviation.
std::string_view nearestKey(std::string_view written, std::span<const std::string_view> keys);

// ` (did you mean "name"?)`, or nothing for no name.
std::string didYouMean(std::string_view name);

// "a, b, c".
std::string listNames(std::span<const std::string_view> names);

std::string toLowerAscii(std::string_view text);

}  // namespace offstage
