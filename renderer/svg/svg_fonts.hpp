#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace offstage::renderer {

// The Noto fonts that an SVG's text needs, and no more, as each costs time to offer.
struct SvgFonts {
  std::vector<std::string_view> families;  // In order of preference.
  std::optional<char32_t> missing;         // The first character that none of them has.
};

SvgFonts svgFontsFor(std::string_view text);

// From now on, librsvg finds only these, whatever else is installed.
void offerToLibrsvg(const SvgFonts& fonts);

}  // namespace offstage::renderer
