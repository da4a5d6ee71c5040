#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "renderer/support/digest.hpp"

namespace offstage::renderer {

// A scalar, a vector or a matrix.
struct GlslType {
  enum class Scalar { Float, Int, Uint, Bool };

  static std::optional<GlslType> named(std::string_view name);
  int numbers() const { return rows * columns; }

  Scalar scalar = Scalar::Float;
  int rows = 1;
  int columns = 1;
};

struct DeclaredUniform {
  int numbers() const { return type.numbers() * length.value_or(1); }

  std::string name;
  std::string typeName;
  GlslType type;
  std::optional<int> length;  // Of an array.
  bool hasDefault = false;
};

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

bool isShadertoyUniform(std::string_view name);

// Throws InvalidShader with the line. Most mistakes are left for the driver to find.
ShaderCode prepareShader(std::string_view source);

// The first error of a driver's log, as "line 3: ...", with that line's text. Empty if there is
// none.
std::string firstErrorIn(std::string_view log, const ShaderCode& code);

}  // namespace offstage::renderer
