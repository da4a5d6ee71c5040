#pragma once

#include <map>

#include "renderer/shader/declarations.hpp"

namespace offstage::renderer {

bool isShadertoyUniform(std::string_view name);

// Shadertoy's uniforms and channels, which code may use without declaring them.
class ShadertoyInputs {
 public:
  ShadertoyInputs(const glsl::EditedCode& code, const glsl::Declarations& declarations);

  // Those that the code names and does not declare.
  std::vector<DeclaredUniform> undeclaredUniforms() const;
  bool readsChannel(size_t index) const;
  // The lines that declare those uniforms, and each channel that the code does not declare.
  std::string declarations(std::string_view channelType) const;

 private:
  const std::set<std::string>& declared_;
  std::map<std::string, int> mentions_;  // Of each name that could be an input's.
};

}  // namespace offstage::renderer
