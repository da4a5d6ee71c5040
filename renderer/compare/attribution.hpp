#pragma once

#include <span>

#include "protocol/base/stats.hpp"
#include "renderer/compare/regions.hpp"

namespace offstage::renderer {

// Names the drawables under each region, by id or else by pointer, the likeliest cause first.
// `trace` is that of the actual picture.
void attributeRegions(std::span<Region> regions, const Comparison& comparison,
                      const std::vector<TraceEntry>& trace);

}  // namespace offstage::renderer
