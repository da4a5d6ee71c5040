#pragma once

#include "renderer/svg/draw/writers.hpp"

// The steps that librsvg takes far too long over, done here on patches.
namespace offstage::renderer::svg {

// Each channel's greatest or least value within `radius` whole pixels. The result's top left pixel
// is that of the input's at `radius`, and it is valid for a size of twice `radius` less.
void spreadExtremes(Job& job, Patch& patch, PixelSize radius, bool greatest);

// The pixels of `area` when a tile is repeated without end, filtered bilinearly.
Patch repeatedOver(Job& job, const Patch& tile, const Affine& tileToDevice, const PixelRect& area);

}  // namespace offstage::renderer::svg
