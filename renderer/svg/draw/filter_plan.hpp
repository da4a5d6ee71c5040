#pragma once

#include "renderer/svg/draw/writers.hpp"
#include "renderer/svg/picture/filter.hpp"

namespace offstage::renderer::svg {

// Which pixels of each primitive are needed for the visible pixels of one of them.
struct FilterPlan {
  struct Step {
    PixelRect area;    // What is needed of it. Empty if nothing is.
    PixelRect inputs;  // What it needs of its inputs.
    int readers = 0;
    bool apart = false;  // It is drawn on pages of its own, with all that it reads.
    // A wide blur is made this many times smaller, and then enlarged.
    std::optional<Vec2> shrink;
  };

  // The view only scales and moves.
  FilterPlan(const Filter& filter, size_t target, const View& view, Job& job);

  std::vector<Step> steps;
  PixelRect page;  // Contains them all.
};

// The pixels that a primitive's region touches.
PixelRect pixelsOf(const Primitive& primitive, const View& view);
// In whole pixels, and no larger than has an effect.
Vec2 radiusOf(const Morphology& morphology, const Primitive& primitive, const View& view);

}  // namespace offstage::renderer::svg
