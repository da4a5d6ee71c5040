#pragma once

#include <memory>

#include "protocol/fields/table.hpp"
#include "protocol/model/shader.hpp"

namespace offstage::protocol {

extern const Table<Shader> kShaderFields;

std::shared_ptr<const Shader> readShader(const Json& value, ReadContext& context);

inline constexpr KindOf<readShader> kShader{{
    .name = "shader",
    .description = "GLSL as on Shadertoy, which paints the box. iChannel0 is the subtree.",
    .table = &kShaderFields,
}};

}  // namespace offstage::protocol
