#pragma once

#include "renderer/path/figure.hpp"

// How cairo, which librsvg draws with, copes with a figure.
namespace offstage::renderer::svg {

// Whether cairo's fixed-point numbers can hold the figure, counted from the window's corner, and it
// has no square dot, which cairo leaves out.
bool suitsCairo(const Figure& figure, const PixelRect& window);

// Turning it into coverage within a window, in WorkMeter's units.
double scanningWork(const Figure& figure, const PixelRect& window);

}  // namespace offstage::renderer::svg
