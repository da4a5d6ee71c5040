#pragma once

#include "renderer/analysis/saliency.hpp"

namespace offstage::renderer {

// Where to put a window that shows these shares of a picture's width and height, so that it keeps
// the most salient part. As an image's `focus`: 0 is the start, and 1 the end. It is the centre if
// nothing stands out.
Vec2 bestFocus(const SaliencyMap& map, Size shown);

}  // namespace offstage::renderer
