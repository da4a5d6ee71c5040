#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "renderer/gl/base/objects.hpp"

namespace offstage::renderer {

// These two return their object even if the driver refuses it.
GlObject compileStage(GLenum stage, std::string_view text);
GlObject linkStages(const GlObject& vertex, const GlObject& fragment);

// The driver's whole log, if it refused the stage or the program.
std::optional<std::string> compileFailure(const GlObject& stage);
std::optional<std::string> linkFailure(const GlObject& program);

// For our own shaders. Each stage is the version, `defines`, then its sources. Throws
// DeviceUnavailable if the driver refuses one.
GlObject linkProgram(std::string_view defines, std::initializer_list<std::string_view> vertex,
                     std::initializer_list<std::string_view> fragment);

// Makes the program current, and gives these samplers the texture units from 0 up.
void useWithSamplers(GLuint program, std::initializer_list<const char*> samplers);

}  // namespace offstage::renderer
