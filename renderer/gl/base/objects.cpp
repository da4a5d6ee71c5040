#include "renderer/gl/base/objects.hpp"

namespace offstage::renderer {
namespace {

GLuint generateName(void (*generate)(GLsizei, GLuint*)) {
  GLuint name = 0;
  generate(1, &name);
  return name;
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

}  // namespace offstage::renderer
