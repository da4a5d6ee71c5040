#pragma once

#include "renderer/image/bitmap.hpp"

namespace offstage {

// Resizes `crop`, which may be fractional, without aliasing. It reads only the pixels that the
// crop touches. A whole-pixel crop at its own size is an exact copy.
PremultipliedImage resample(const PremultipliedImage& image, const Rect& crop, PixelSize size);

// The same, reading only the pixels in `readable`, whose edges stand in for what lies beyond.
PremultipliedImage resample(const PremultipliedImage& image, const Rect& crop, PixelSize size,
                            const PixelRect& readable);

}  // namespace offstage
