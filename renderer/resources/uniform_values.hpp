#pragma once

#include "protocol/model/shader.hpp"
#include "renderer/queue/shader_pass.hpp"

namespace offstage::renderer {

// Checks a document's values against the types that the pass's code declares, and sets them. The
// code is the judge and not the driver, which forgets a uniform that does nothing.
void setGivenUniforms(const std::vector<protocol::Uniform>& given, ShaderPass& pass);

}  // namespace offstage::renderer
