#pragma once

#include <span>

#include "renderer/record/paint_context.hpp"
#include "renderer/resources/images/source_image.hpp"
#include "renderer/text/typesetter.hpp"

// What a text draws apart from its glyphs. Where it is level, edges go to whole pixels, as in a
// browser.
namespace offstage::renderer {

void fillTextBackgrounds(PaintContext& context, const TextLayout& layout, const View& view);

enum class DecorationPass { Strokes, UnderGlyphs, OverGlyphs };

void fillDecorations(PaintContext& context, const protocol::Text& text, const TextLayout& layout,
                     std::span<const PlacedDecoration> decorations, DecorationPass pass,
                     const View& view);

void fillInlineImage(PaintContext& context, const protocol::Text& text, const TextLayout& layout,
                     const PlacedImage& image, const SourceImage& source, const View& view);

}  // namespace offstage::renderer
