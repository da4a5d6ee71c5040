#pragma once

#include "renderer/path/figure.hpp"

// What librsvg and cairo spend on a figure, in WorkMeter's units.
namespace offstage::renderer::svg {

// librsvg measures all of a figure, seen or not, by cutting it into pieces that do not overlap.
double measuringWork(const Figure& figure);
// Roughly how many times it crosses itself.
double overlapsOf(const Figure& figure);

// cairo turns it into coverage within a window.
double scanningWork(const Figure& figure, const PixelRect& window);

// Roughly how many pixels of the window are painted.
double coveredPixels(const Figure& figure, const PixelRect& window);

}  // namespace offstage::renderer::svg
