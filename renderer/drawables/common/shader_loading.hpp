#pragma once

#include "protocol/model/drawable.hpp"
#include "renderer/queue/shader_pass.hpp"
#include "renderer/record/warning_log.hpp"
#include "renderer/resources/resources.hpp"

namespace offstage::renderer {

bool hasShader(const protocol::Drawable& drawable);

// Loads the shader, and warns of what its channels lack.
ShaderPass loadShader(const protocol::Shader& shader, Resources& resources, WarningLog& warnings);

}  // namespace offstage::renderer
