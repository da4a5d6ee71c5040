#include "renderer/gl/base/programs.hpp"

#include "protocol/base/error.hpp"

namespace offstage::renderer {
namespace {

// GL asks a stage and a program in the same way, through different functions.
std::optional<std::string> logIfFailed(const GlObject& object, GLenum status,
                                       PFNGLGETSHADERIVPROC get, PFNGLGETSHADERINFOLOGPROC getLog) {
  GLint succeeded = GL_FALSE;
  get(object.name(), status, &succeeded);
  if (succeeded == GL_TRUE) return std::nullopt;
  GLint length = 0;
  get(object.name(), GL_INFO_LOG_LENGTH, &length);
  std::string log(length, '\0');
  getLog(object.name(), length, &length, log.data());
  log.resize(length);
  return log;
}

GlObject compileOwnStage(GLenum stage, std::string_view defines,
                         std::initializer_list<std::string_view> sources) {
  std::string text = "#version 330 core\n";
  text += defines;
  for (const std::string_view source : sources) text += source;
  GlObject shader = compileStage(stage, text);
  if (const auto log = compileFailure(shader)) {
    throw Error(ErrorCode::DeviceUnavailable, "a shader was refused: " + *log);
  }
  return shader;
}

}  // namespace

GlObject compileStage(GLenum stage, std::string_view text) {
  GlObject shader(glCreateShader(stage), glDeleteShader);
  const char* start = text.data();
  const auto length = static_cast<GLint>(text.size());
  glShaderSource(shader.name(), 1, &start, &length);
  glCompileShader(shader.name());
  return shader;
}

GlObject linkStages(const GlObject& vertex, const GlObject& fragment) {
  GlObject program(glCreateProgram(), glDeleteProgram);
  for (const GlObject* stage : {&vertex, &fragment}) glAttachShader(program.name(), stage->name());
  glLinkProgram(program.name());
  for (const GlObject* stage : {&vertex, &fragment}) glDetachShader(program.name(), stage->name());
  return program;
}

std::optional<std::string> compileFailure(const GlObject& stage) {
  return logIfFailed(stage, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
}

std::optional<std::string> linkFailure(const GlObject& program) {
  return logIfFailed(program, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
}

GlObject linkProgram(std::string_view defines, std::initializer_list<std::string_view> vertex,
                     std::initializer_list<std::string_view> fragment) {
  const GlObject vertexStage = compileOwnStage(GL_VERTEX_SHADER, defines, vertex);
  GlObject program =
      linkStages(vertexStage, compileOwnStage(GL_FRAGMENT_SHADER, defines, fragment));
  if (const auto log = linkFailure(program)) {
    throw Error(ErrorCode::DeviceUnavailable, "a program was refused: " + *log);
  }
  return program;
}

void useWithSamplers(GLuint program, std::initializer_list<const char*> samplers) {
  glUseProgram(program);
  GLint unit = 0;
  for (const char* sampler : samplers) glUniform1i(glGetUniformLocation(program, sampler), unit++);
}

}  // namespace offstage::renderer
