#pragma once

#include "renderer/svg/style/style.hpp"
#include "renderer/text/fonts/faces/face.hpp"

namespace offstage::renderer::svg {

// The OpenType features that a style turns on or off.
std::vector<FontFeature> featuresOf(const Style& style);

}  // namespace offstage::renderer::svg
