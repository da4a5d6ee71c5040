#include "renderer/gl/custom/shader_renderer.hpp"

#include <fmt/core.h>

#include <bit>

namespace offstage::renderer {
namespace {

void uploadTransparentTexel() {
  constexpr uint32_t kTransparent = 0;
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &kTransparent);
}

void setChannelSampling(GLint whenShrunk, GLint whenEnlarged, GLint wrap) {
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, whenShrunk);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, whenEnlarged);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

GlObject bindSubtree(const ShaderPass& pass, FrameTextures& textures) {
  if (pass.subtree != kNoTexture) textures.bindInput(pass.subtree, 0);
  GlObject copy = makeTexture();
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, copy.name());
  setChannelSampling(GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE);
  if (!pass.code->readsChannel[0]) {
    uploadTransparentTexel();
    return copy;
  }
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, pass.box.width(), pass.box.height(), 0, GL_RGBA,
               GL_UNSIGNED_BYTE, nullptr);
  textures.copyUpsideDown(pass.subtree, pass.box, copy);
  return copy;
}

int lastLevelOf(const ShaderChannel& channel) {
  if (!channel.pixels || channel.nearest) return 0;
  return std::bit_width<unsigned>(std::max(channel.pixels->width, channel.pixels->height)) - 1;
}

void setFloats(GLint location, const GlslType& type, GLsizei count,
               const std::vector<double>& numbers) {
  const std::vector<float> floats(numbers.begin(), numbers.end());
  if (type.columns == 1) {
    return std::array{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv}[type.rows - 1](
        location, count, floats.data());
  }
  const std::array setters{glUniformMatrix2fv,   glUniformMatrix2x3fv, glUniformMatrix2x4fv,
                           glUniformMatrix3x2fv, glUniformMatrix3fv,   glUniformMatrix3x4fv,
                           glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv};
  setters[3 * (type.columns - 2) + type.rows - 2](location, count, GL_FALSE, floats.data());
}

void setDeclared(GLuint program, const DeclaredUniform& declared,
                 const std::vector<double>& numbers) {
  // GL passes over the location of a uniform that does nothing.
  const GLint location = glGetUniformLocation(program, declared.name.c_str());
  const GlslType& type = declared.type;
  const GLsizei count = declared.length.value_or(1);
  if (numbers.empty()) return;
  if (type.scalar == GlslType::Scalar::Float) return setFloats(location, type, count, numbers);
  const std::vector<GLint> ints(numbers.begin(), numbers.end());
  if (type.scalar != GlslType::Scalar::Uint) {
    return std::array{glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv}[type.rows - 1](
        location, count, ints.data());
  }
  std::array{glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv}[type.rows - 1](
      location, count, std::vector<GLuint>(ints.begin(), ints.end()).data());
}

// The code's own, and those of before.glsl and after.glsl.
void setShaderUniforms(GLuint program, const ShaderPass& pass, const PixelRect& target) {
  for (size_t i = 0; i < pass.uniforms.size(); ++i) {
    setDeclared(program, pass.code->uniforms[i], pass.uniforms[i]);
  }
  const auto setInt = [&](const std::string& name, int value) {
    glUniform1i(glGetUniformLocation(program, name.c_str()), value);
  };
  for (int i = 0; i < static_cast<int>(kChannelCount); ++i) {
    setInt(fmt::format("iChannel{}.texels", i), i);
    setInt(fmt::format("iChannel{}.premultiplied", i), i == 0 ? 1 : 0);
    setInt(fmt::format("iChannel{}.lastLevel", i), i == 0 ? 0 : lastLevelOf(pass.channels[i - 1]));
  }
  setInt("offstage_opaque", pass.opaque ? 1 : 0);
  setInt("offstage_two", 2);
  glUniform2f(glGetUniformLocation(program, "offstage_origin"), target.left, target.top);
}

void shadeArea(const PixelRect& area) {
  glScissor(area.left, area.top, area.width(), area.height());
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

// A pixel whose loops did not end is discarded. A few rows go first, so that an endless loop is
// found before it has been run for every pixel.
void shadeCheckingLoops(const PixelRect& area) {
  constexpr int kMostRows = 64;
  const GlObject query = makeQuery();
  for (int top = area.top, rows = 2; top < area.bottom;
       top += rows, rows = std::min(2 * rows, kMostRows)) {
    const PixelRect strip{area.left, top, area.right, std::min(top + rows, area.bottom)};
    glBeginQuery(GL_SAMPLES_PASSED, query.name());
    shadeArea(strip);
    glEndQuery(GL_SAMPLES_PASSED);
    GLuint finished = 0;
    glGetQueryObjectuiv(query.name(), GL_QUERY_RESULT, &finished);
    if (finished >= strip.area()) continue;
    throw Error(
        ErrorCode::InvalidShader,
        fmt::format("a loop does not end: the loops of one pixel may turn about {} times in all",
                    kMostLoopTurns));
  }
}

}  // namespace

void ShaderRenderer::bindChannel(const ShaderChannel& channel, int unit) {
  const auto [entry, isNew] =
      images_.try_emplace({channel.pixels.get(), channel.nearest, channel.repeat});
  if (isNew) entry->second = makeTexture();
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, entry->second.name());
  if (!isNew) return;
  if (const StraightImage* image = channel.pixels.get()) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->bytes.data());
  } else {
    uploadTransparentTexel();
  }
  if (lastLevelOf(channel) > 0) glGenerateMipmap(GL_TEXTURE_2D);
  const GLint whenEnlarged = channel.nearest ? GL_NEAREST : GL_LINEAR;
  setChannelSampling(lastLevelOf(channel) > 0 ? GL_LINEAR_MIPMAP_LINEAR : whenEnlarged,
                     whenEnlarged, channel.repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
}

void ShaderRenderer::run(const Frame& frame, TextureId target, FrameTextures& textures) {
  const Texture& texture = frame.textures[target];
  const ShaderPass& pass = *shaderOf(texture);
  const GlObject subtree = bindSubtree(pass, textures);
  for (size_t i = 0; i < pass.channels.size(); ++i)
    bindChannel(pass.channels[i], static_cast<int>(i) + 1);
  const GLuint program = programs_.of(pass);
  glUseProgram(program);
  setShaderUniforms(program, pass, texture.bounds);
  if (noVertices_.name() == 0) noVertices_ = makeVertexArray();
  glBindVertexArray(noVertices_.name());
  textures.bindTarget(target);
  glDisable(GL_BLEND);
  glEnable(GL_SCISSOR_TEST);
  const PixelRect area = std::get<Painting>(texture.content)
                             .wanted.value_or(texture.bounds)
                             .intersected({0, 0, pass.box.width(), pass.box.height()})
                             .moved(-texture.bounds.left, -texture.bounds.top);
  if (area.empty()) return;
  if (!pass.code->hasLoops) return shadeArea(area);
  blameShader(pass, [&] { shadeCheckingLoops(area); });
}

}  // namespace offstage::renderer
