#pragma once

#include "renderer/shader/tokens.hpp"

namespace offstage::renderer::glsl {

// The code that the directives keep, with its macros expanded. The driver could do this itself, but
// a macro may hide a loop or a declaration, and each of those needs a guard.
Tokens preprocess(std::string_view text);

}  // namespace offstage::renderer::glsl
