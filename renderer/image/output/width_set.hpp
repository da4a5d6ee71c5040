#pragma once

#include <functional>
#include <span>

#include "renderer/image/ops/bands.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// Hands `frame` to `take` at each of `widths`, with that width's index. It is never enlarged.
void forEachWidth(BandSource& frame, std::span<const int> widths, WorkMeter& work,
                  const std::function<void(size_t index, BandSource& resized)>& take);

}  // namespace offstage::renderer
