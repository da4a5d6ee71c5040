#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "renderer/shader/glsl_type.hpp"
#include "renderer/support/digest.hpp"

namespace offstage::renderer {

constexpr std::string_view kMainImageSignature =
    "void mainImage(out vec4 fragColor, in vec2 fragCoord)";
constexpr size_t kChannelCount = 4;
// llvmpipe ends every loop in silence once a group of pixels has turned this often in all.
constexpr int kMostLoopTurns = 65'535;

// A user's GLSL, made ready for a driver. It holds no GL.
struct ShaderCode {
  size_t byteSize() const { return source.size() + guarded.size() + unguarded.size(); }

  Digest digest;
  std::string source;  // As written, for messages.
  // Whole fragment shaders, in which the user's code is on its own lines. The second is only
  // compiled to find a mistake, and never runs.
  std::string guarded;
  std::string unguarded;
  std::vector<DeclaredUniform> uniforms;  // Its own, and those of Shadertoy's that it names.
  std::array<bool, kChannelCount> readsChannel{};
  bool hasLoops = false;
  double inlinedTokens = 0;  // What a driver compiles, since it inlines every call.
};

// Throws InvalidShader with the line. Most mistakes are left for the driver to find.
ShaderCode prepareShader(std::string_view source);

}  // namespace offstage::renderer
