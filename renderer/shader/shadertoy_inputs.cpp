#include "renderer/shader/shadertoy_inputs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "renderer/shader/shader_code.hpp"

namespace offstage::renderer {
namespace {

struct ShadertoyUniform {
  std::string_view name;
  std::string_view type;
  std::optional<int> length;
};

constexpr std::array<ShadertoyUniform, 11> kShadertoyUniforms{{
    {"iResolution", "vec3"},
    {"iTime", "float"},
    {"iGlobalTime", "float"},
    {"iTimeDelta", "float"},
    {"iFrame", "int"},
    {"iFrameRate", "float"},
    {"iMouse", "vec4"},
    {"iDate", "vec4"},
    {"iSampleRate", "float"},
    {"iChannelTime", "float", 4},
    {"iChannelResolution", "vec3", 4},
}};

std::string channelName(size_t index) { return fmt::format("iChannel{}", index); }

}  // namespace

bool isShadertoyUniform(std::string_view name) {
  return std::ranges::count(kShadertoyUniforms, name, &ShadertoyUniform::name) > 0;
}

ShadertoyInputs::ShadertoyInputs(const glsl::EditedCode& code,
                                 const glsl::Declarations& declarations)
    : declared_(declarations.globalNames) {
  for (const glsl::Token& token : code.between(0, code.size())) {
    if (token.text.starts_with('i')) ++mentions_[token.text];
  }
}

std::vector<DeclaredUniform> ShadertoyInputs::undeclaredUniforms() const {
  std::vector<DeclaredUniform> uniforms;
  for (const auto& [view, type, length] : kShadertoyUniforms) {
    const std::string name(view);
    if (!mentions_.contains(name) || declared_.contains(name)) continue;
    uniforms.push_back({name, std::string(type), *GlslType::named(type), length});
  }
  return uniforms;
}

bool ShadertoyInputs::readsChannel(size_t index) const {
  const std::string name = channelName(index);
  const auto found = mentions_.find(name);
  // Its declaration is a mention too.
  return found != mentions_.end() && found->second > (declared_.contains(name) ? 1 : 0);
}

std::string ShadertoyInputs::declarations(std::string_view channelType) const {
  std::string text;
  for (const DeclaredUniform& uniform : undeclaredUniforms()) {
    text += fmt::format("uniform {} {}{};\n", uniform.typeName, uniform.name,
                        uniform.length ? fmt::format("[{}]", *uniform.length) : "");
  }
  for (size_t i = 0; i < kChannelCount; ++i) {
    const std::string name = channelName(i);
    if (!declared_.contains(name)) text += fmt::format("uniform {} {};\n", channelType, name);
  }
  return text;
}

}  // namespace offstage::renderer
