#pragma once

#include "renderer/shader/shader_code.hpp"

namespace offstage::renderer {

// The first error of a driver's log, as "line 3: ...", with that line's text. Empty if there is
// none.
std::string firstErrorIn(std::string_view log, const ShaderCode& code);

}  // namespace offstage::renderer
