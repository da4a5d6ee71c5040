#pragma once

#include <span>
#include <vector>

#include "renderer/queue/frame.hpp"
#include "renderer/simd/kernels/patch_job.hpp"

namespace offstage::renderer {

// For each row of `area`, the pixels of it whose centres lie in a convex polygon. As in GL, a
// centre on an edge belongs to one side only.
void findSpans(std::span<const Point> polygon, const PixelRect& area, std::vector<RowSpan>& spans);

}  // namespace offstage::renderer
