#include "renderer/shader/shader_code.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/base/error.hpp"
#include "renderer/shader/guards.hpp"
#include "renderer/shader/inlined_size.hpp"
#include "renderer/shader/preprocess.hpp"
#include "renderer/shader/shadertoy_inputs.hpp"

namespace offstage::renderer {
namespace {

constexpr size_t kLongestSource = 512 << 10;
constexpr double kMostInlinedTokens = 500'000;

// The first extension gives vectors a length(), and the second has functions of GLSL ES 3.00.
constexpr std::string_view kShaderHead =
    "#version 330 core\n"
    "#extension GL_ARB_shading_language_420pack : enable\n"
    "#extension GL_ARB_shading_language_packing : enable\n";
constexpr std::string_view kBeforeCode =
#include "before.glsl.inc"
    ;
constexpr std::string_view kAfterCode =
#include "after.glsl.inc"
    ;

void checkEntry(const glsl::Declarations& declarations) {
  if (std::ranges::count(declarations.functions, "mainImage", &glsl::Function::name) > 0) return;
  throw Error(ErrorCode::InvalidShader,
              fmt::format("the code must define {}", kMainImageSignature));
}

}  // namespace

ShaderCode prepareShader(std::string_view source) {
  if (source.size() > kLongestSource) {
    throw Error(ErrorCode::InvalidShader, fmt::format("the code has {} bytes; the most is {}",
                                                      source.size(), kLongestSource));
  }
  ShaderCode shader{digestOfBytes(source), glsl::plainText(source)};
  glsl::EditedCode code(glsl::preprocess(shader.source));
  const glsl::Declarations declarations = glsl::readDeclarations(code);
  checkEntry(declarations);
  glsl::addGuards(code, declarations);
  shader.uniforms = declarations.uniforms;
  shader.hasLoops = glsl::hasLoops(code) || declarations.clearsInLoops;
  shader.inlinedTokens = glsl::inlinedTokensOf(code, declarations);
  if (shader.inlinedTokens > kMostInlinedTokens) {
    throw Error(
        ErrorCode::InvalidShader,
        fmt::format("with each call written out, the code has {:.3g} tokens, and would take "
                    "too long to compile; the most is {}",
                    shader.inlinedTokens, kMostInlinedTokens));
  }

  const ShadertoyInputs inputs(code, declarations);
  std::ranges::move(inputs.undeclaredUniforms(), std::back_inserter(shader.uniforms));
  for (size_t i = 0; i < kChannelCount; ++i) shader.readsChannel[i] = inputs.readsChannel(i);
  shader.unguarded = fmt::format("{}{}#line 1\n{}\n", kShaderHead, inputs.declarations("sampler2D"),
                                 code.withoutEdits());
  // Our own lines are numbered on from the last of the user's.
  shader.guarded = fmt::format(
      "{}#define offstage_mostTurns {}\n#define offstage_hasLoops {:d}\n"
      "{}{}#line 1\n{}\n#line {}\n{}",
      kShaderHead, kMostLoopTurns, shader.hasLoops, kBeforeCode,
      inputs.declarations("offstage_Channel"), code.withEdits(),
      std::ranges::count(shader.source, '\n') + 2, kAfterCode);
  return shader;
}

}  // namespace offstage::renderer
