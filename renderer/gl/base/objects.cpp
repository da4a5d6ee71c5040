#include "renderer/gl/base/objects.hpp"

#include <array>
#include <string>

#include "protocol/base/error.hpp"

namespace offstage::renderer {
namespace {

GLuint generateName(void (*generate)(GLsizei, GLuint*)) {
  GLuint name = 0;
  generate(1, &name);
  return name;
}

void attachShader(GLuint program, GLenum stage, std::string_view defines,
                  std::initializer_list<std::string_view> sources) {
  std::string text = "#version 330 core\n";
  text += defines;
  for (const std::string_view source : sources) text += source;
  const GlObject shader(glCreateShader(stage), glDeleteShader);
  const char* start = text.c_str();
  glShaderSource(shader.name(), 1, &start, nullptr);
  glCompileShader(shader.name());
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader.name(), GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_FALSE) {
    std::array<char, 1024> log{};
    glGetShaderInfoLog(shader.name(), log.size(), nullptr, log.data());
    throw Error(ErrorCode::DeviceUnavailable, std::string("a shader was refused: ") + log.data());
  }
  glAttachShader(program, shader.name());
}

}  // namespace

GlObject makeBuffer() {
  return {generateName(glGenBuffers), [](GLuint name) { glDeleteBuffers(1, &name); }};
}

GlObject makeFramebuffer() {
  return {generateName(glGenFramebuffers), [](GLuint name) { glDeleteFramebuffers(1, &name); }};
}

GlObject makeQuery() {
  return {generateName(glGenQueries), [](GLuint name) { glDeleteQueries(1, &name); }};
}

GlObject makeRenderbuffer() {
  return {generateName(glGenRenderbuffers), [](GLuint name) { glDeleteRenderbuffers(1, &name); }};
}

GlObject makeTexture() {
  return {generateName(glGenTextures), [](GLuint name) { glDeleteTextures(1, &name); }};
}

GlObject makeVertexArray() {
  return {generateName(glGenVertexArrays), [](GLuint name) { glDeleteVertexArrays(1, &name); }};
}

void GlGeometry::bind() const {
  glBindVertexArray(array_.name());
  glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
}

void GlGeometry::upload(std::span<const std::byte> vertices,
                        std::span<const uint32_t> indices) const {
  bind();
  glBufferData(GL_ARRAY_BUFFER, vertices.size_bytes(), vertices.data(), GL_STREAM_DRAW);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, indices.size_bytes(), indices.data(), GL_STREAM_DRAW);
}

void useWithSamplers(GLuint program, std::initializer_list<const char*> samplers) {
  glUseProgram(program);
  GLint unit = 0;
  for (const char* sampler : samplers) glUniform1i(glGetUniformLocation(program, sampler), unit++);
}

GlObject linkProgram(std::string_view defines, std::initializer_list<std::string_view> vertex,
                     std::initializer_list<std::string_view> fragment) {
  GlObject program(glCreateProgram(), glDeleteProgram);
  attachShader(program.name(), GL_VERTEX_SHADER, defines, vertex);
  attachShader(program.name(), GL_FRAGMENT_SHADER, defines, fragment);
  glLinkProgram(program.name());
  GLint linked = GL_FALSE;
  glGetProgramiv(program.name(), GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    std::array<char, 1024> log{};
    glGetProgramInfoLog(program.name(), log.size(), nullptr, log.data());
    throw Error(ErrorCode::DeviceUnavailable, std::string("a program was refused: ") + log.data());
  }
  return program;
}

}  // namespace offstage::renderer
