#pragma once

#include <span>
#include <string_view>

#include "renderer/text/lines/text_block.hpp"
#include "renderer/text/lines/text_layout.hpp"

// Each adds at most one warning to the layout.
namespace offstage::renderer {

void warnOfUnknownFamilies(std::span<const std::string_view> families, TextLayout& layout);
void warnOfMissingGlyphs(const ClusteredText& text, const TextBlock& block, TextLayout& layout);
void warnOfSvgGlyphs(const ClusteredText& text, const TextBlock& block, TextLayout& layout);
void warnOfOverflow(const protocol::Text& text, const TextBlock& block, TextLayout& layout);

}  // namespace offstage::renderer
