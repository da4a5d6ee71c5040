#pragma once

#include <span>

#include "protocol/base/stats.hpp"
#include "renderer/compare/changes.hpp"
#include "renderer/compare/regions.hpp"

namespace offstage::renderer {

// Names the drawables under each region, by id or else by pointer, the likeliest cause first.
// `trace` is that of the actual picture. The drawables of `changes` that were or are in a region
// come first. If there is none, it guesses at a drawable that moved away or shrank.
void attributeRegions(std::span<Region> regions, const Comparison& comparison,
                      const std::vector<TraceEntry>& trace, std::span<const Change> changes = {});

// Keeps the changes that touch a region, with those of the largest region first.
void keepVisible(std::vector<Change>& changes, std::span<const Region> regions);

}  // namespace offstage::renderer
