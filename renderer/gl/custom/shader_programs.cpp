#include "renderer/gl/custom/shader_programs.hpp"

#include "renderer/shader/driver_log.hpp"

namespace offstage::renderer {
namespace {

// What llvmpipe holds for a program that has drawn.
constexpr size_t kBytesPerProgram = 720 << 10;
constexpr double kBytesPerInlinedToken = 800;

// One triangle that covers the target.
constexpr std::string_view kCoveringVertex = R"(#version 330 core
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); })";

GlObject compileStage(GLenum stage, std::string_view text) {
  GlObject shader(glCreateShader(stage), glDeleteShader);
  const char* start = text.data();
  const auto length = static_cast<GLint>(text.size());
  glShaderSource(shader.name(), 1, &start, &length);
  glCompileShader(shader.name());
  return shader;
}

// Of a shader or a program. Warnings may come before the first error, so it is read whole.
std::string logOf(GLuint object, PFNGLGETSHADERIVPROC get, PFNGLGETSHADERINFOLOGPROC getLog) {
  GLint length = 0;
  get(object, GL_INFO_LOG_LENGTH, &length);
  std::string log(length, '\0');
  getLog(object, length, &length, log.data());
  log.resize(length);
  return log;
}

[[noreturn]] void failWithLog(const std::string& log, const ShaderCode& code) {
  const std::string error = firstErrorIn(log, code);
  throw Error(ErrorCode::InvalidShader,
              error.empty() ? "the driver refused it: " + quote(log) : error);
}

bool hasCompiled(const GlObject& shader) {
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader.name(), GL_COMPILE_STATUS, &compiled);
  return compiled == GL_TRUE;
}

ShaderProgram linkShader(const ShaderCode& code) {
  const GlObject guarded = compileStage(GL_FRAGMENT_SHADER, code.guarded);
  if (!hasCompiled(guarded)) {
    // Without the guards, the driver's words are about what the user wrote.
    const GlObject unguarded = compileStage(GL_FRAGMENT_SHADER, code.unguarded);
    const GlObject& refused = hasCompiled(unguarded) ? guarded : unguarded;
    failWithLog(logOf(refused.name(), glGetShaderiv, glGetShaderInfoLog), code);
  }
  const GlObject vertex = compileStage(GL_VERTEX_SHADER, kCoveringVertex);
  GlObject program(glCreateProgram(), glDeleteProgram);
  for (const GlObject* stage : {&vertex, &guarded}) glAttachShader(program.name(), stage->name());
  glLinkProgram(program.name());
  for (const GlObject* stage : {&vertex, &guarded}) glDetachShader(program.name(), stage->name());
  GLint linked = GL_FALSE;
  glGetProgramiv(program.name(), GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE)
    failWithLog(logOf(program.name(), glGetProgramiv, glGetProgramInfoLog), code);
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
