#pragma once

#include <span>

#include "renderer/record/paint_context.hpp"
#include "renderer/text/typesetter.hpp"

namespace offstage::renderer {

// Glyphs are laid out with y down, and stay upright when local y points up.
inline Affine glyphsToLocal(const TextLayout& layout, const View& view) {
  return view.yUp ? Affine::flipping(layout.size.height) : Affine{};
}

// Paints some of the layout's glyphs and decorations, in the styles of their spans but with no
// shadows.
void fillGlyphs(PaintContext& context, const protocol::Text& text, const TextLayout& layout,
                std::span<const PlacedGlyph> glyphs, std::span<const PlacedDecoration> decorations,
                const View& view);

}  // namespace offstage::renderer
