#pragma once

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// Resizes `crop`, which may be fractional, without aliasing. It reads only the pixels that the
// crop touches. A whole-pixel crop at its own size is an exact copy.
PremultipliedImage resample(const PremultipliedImage& image, const Rect& crop, PixelSize size);

// The same, reading only the pixels in `readable`, whose edges stand in for what lies beyond.
PremultipliedImage resample(const PremultipliedImage& image, const Rect& crop, PixelSize size,
                            const PixelRect& readable);

// The same, from a `part` that has only the pixels in `held`. Which part it is changes no rounding.
PremultipliedImage resamplePart(const PremultipliedImage& part, const PixelRect& held,
                                const Rect& crop, PixelSize size, const PixelRect& readable);

// A little softer, and leaves no faint ring round a shape, which trimming would have to keep.
PremultipliedImage resampleWithoutHalo(const PremultipliedImage& image, PixelSize size);

StraightImage resampleNearest(const StraightImage& image, PixelSize size);

}  // namespace offstage::renderer
