#pragma once

#include "renderer/svg/draw/writers.hpp"

// The steps that librsvg takes far too long over, done here on rasters.
namespace offstage::renderer::svg {

// Gives each channel its greatest or least value within `radius` whole pixels. The result is moved
// up and left by `radius`, and is smaller by twice that; the rest of the raster is not to be used.
void spreadExtremes(Job& job, Raster& raster, PixelSize radius, bool greatest);

// The pixels of `area` when a tile is repeated without end, filtered bilinearly.
Raster repeatedOver(Job& job, const Raster& tile, const Affine& tileToDevice,
                    const PixelRect& area);

}  // namespace offstage::renderer::svg
