#pragma once

#include "renderer/record/paint_context.hpp"
#include "renderer/resources/qr_codes.hpp"

namespace offstage::renderer {

// Paints the dark modules. `square` is in local space, and includes `quiet` modules on every side.
// While it is upright, the modules' edges lie on whole pixels.
void fillQrCode(PaintContext& context, const Material& material, const QrSymbol& symbol, int quiet,
                const Rect& square, const View& view);

}  // namespace offstage::renderer
