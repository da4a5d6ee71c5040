#include "renderer/gl/custom/shader_programs.hpp"

#include "renderer/gl/base/programs.hpp"
#include "renderer/shader/driver_log.hpp"

namespace offstage::renderer {
namespace {

// What llvmpipe holds for a program that has drawn.
constexpr size_t kBytesPerProgram = 720 << 10;
constexpr double kBytesPerInlinedToken = 800;

// One triangle that covers the target.
constexpr std::string_view kCoveringVertex = R"(#version 330 core
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); })";

[[noreturn]] void failWithLog(const std::string& log, const ShaderCode& code) {
  const std::string error = firstErrorIn(log, code);
  throw Error(ErrorCode::InvalidShader,
              error.empty() ? "the driver refused it: " + quote(log) : error);
}

ShaderProgram linkShader(const ShaderCode& code) {
  const GlObject guarded = compileStage(GL_FRAGMENT_SHADER, code.guarded);
  if (const auto log = compileFailure(guarded)) {
    // Without the guards, the driver's words are about what the user wrote.
    const GlObject unguarded = compileStage(GL_FRAGMENT_SHADER, code.unguarded);
    failWithLog(compileFailure(unguarded).value_or(*log), code);
  }
  GlObject program = linkStages(compileStage(GL_VERTEX_SHADER, kCoveringVertex), guarded);
  if (const auto log = linkFailure(program)) failWithLog(*log, code);
  return {std::move(program),
          kBytesPerProgram + static_cast<size_t>(kBytesPerInlinedToken * code.inlinedTokens)};
}

}  // namespace

GLuint ShaderPrograms::of(const ShaderPass& pass) {
  // A uniform that keeps the code's own value is never set, so it needs a program where none was.
  Digest key = pass.code->digest;
  for (size_t i = 0; i < pass.uniforms.size(); ++i) {
    if (pass.uniforms[i].empty()) key = digestOf(key, i);
  }
  std::shared_ptr<const ShaderProgram>& program = inRender_[key];
  if (!program) {
    program = lasting_.get(
        key, [&] { return blameShader(pass, [&] { return linkShader(*pass.code); }); });
  }
  return program->object.name();
}

}  // namespace offstage::renderer
