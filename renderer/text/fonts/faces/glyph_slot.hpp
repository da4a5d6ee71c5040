#pragma once

#include <freetype/freetype.h>

#include "renderer/text/fonts/faces/face.hpp"

// Turns a glyph that FreeType has loaded into our own types.
namespace offstage::renderer {

// Outlines are loaded at a size where FreeType's 26.6 numbers resolve 1/65536 of an em.
constexpr int kOutlinePixelsPerEm = 1024;
constexpr int kOutlineUnitsPerEm = kOutlinePixelsPerEm * 64;

// These two are in ems, with y down.
protocol::Path toPath(FT_Outline& outline);
Rect bitmapBox(const FT_GlyphSlotRec& slot);

// The part of the slot's bitmap in `frame`. FreeType's colour bitmaps are premultiplied already.
PremultipliedImage fromBgra(const FT_GlyphSlotRec& slot, const PixelRect& frame);

}  // namespace offstage::renderer
