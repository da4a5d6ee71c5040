#pragma once

#include <string>

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer::svg {

// Draws a document over an image of its own size, whose pixels are in cairo's ARGB32. It opens
// librsvg at first use. Throws LimitExceeded if that gives up.
void drawWithLibrsvg(const std::string& xml, PremultipliedImage& argb);

}  // namespace offstage::renderer::svg
