#pragma once

#include "renderer/effects/filter_and_mask.hpp"

namespace offstage::renderer {

// Of the drawable alone, without any children.
Overlap overlapOf(const protocol::Drawable& drawable);

}  // namespace offstage::renderer
