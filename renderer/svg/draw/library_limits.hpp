#pragma once

#include "renderer/path/figure.hpp"

// What librsvg, and cairo which it draws with, can be given.
namespace offstage::renderer::svg {

// Whether cairo's fixed-point numbers can hold the figure, counted from the window's corner, and it
// has no square dot, which cairo leaves out.
bool suitsCairo(const Figure& figure, const PixelRect& window);

// Whether librsvg, which reads numbers as floats, can use it both ways.
bool isUsable(const Affine& transform);

}  // namespace offstage::renderer::svg
