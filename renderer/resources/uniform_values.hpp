#pragma once

#include "protocol/model/shader.hpp"
#include "renderer/queue/shader_pass.hpp"

namespace offstage::renderer {

// Checks a document's values against the types that the pass's code declares, and sets them. The
// driver cannot be asked for the types, because it drops a uniform that has no effect.
void setGivenUniforms(const std::vector<protocol::Uniform>& given, ShaderPass& pass);

}  // namespace offstage::renderer
