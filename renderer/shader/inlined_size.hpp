#pragma once

#include "renderer/shader/declarations.hpp"

namespace offstage::renderer::glsl {

// The tokens of mainImage, with each call replaced by the function's body.
double inlinedTokensOf(const EditedCode& code, const Declarations& declarations);

}  // namespace offstage::renderer::glsl
