#pragma once

#include <unicode/uscript.h>

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "renderer/text/fonts/faces/font.hpp"

// The fixed list of Noto families that text may use without naming them.
namespace offstage::renderer {

inline constexpr std::string_view kDefaultFamily = "Noto Sans";
inline constexpr std::string_view kEmojiFamily = "Noto Color Emoji";

// Family names are compared without regard to letter case and spaces.
std::string familyKey(std::string_view family);

// The family that a CSS generic name such as "serif" stands for. Other names are unchanged.
std::string_view resolveGenericFamily(std::string_view family);

// Empty if the script has none. The language picks the regional forms of Han characters.
std::string_view notoFamilyFor(UScriptCode script, std::string_view language);

// The outline families to try, in order, for a character that its script's and the default lack.
std::vector<std::string_view> notoFallbacksFor(char32_t character, std::string_view language);

// Where Debian may have a family's files. Empty for a family that is not on the list.
std::vector<FontLocation> notoLocations(std::string_view key);

}  // namespace offstage::renderer
