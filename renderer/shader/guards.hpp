#pragma once

#include "renderer/shader/declarations.hpp"

namespace offstage::renderer::glsl {

// Makes loops count their turns, keeps indices in range, and sends what reads a channel or the
// pixel's place through before.glsl. Throws if the code names anything else of ours or of GL's.
void addGuards(EditedCode& code, const Declarations& declarations);

bool hasLoops(const EditedCode& code);

}  // namespace offstage::renderer::glsl
