#include "renderer/gl/patches/blank_textures.hpp"

#include "renderer/gl/patches/patch_programs.hpp"

namespace offstage::renderer {
namespace {

GlObject makeBlankTexture(GLint format) {
  GlObject texture = makeTexture();
  glActiveTexture(kScratchUnit);
  glBindTexture(GL_TEXTURE_RECTANGLE, texture.name());
  // Like those of the pool, its sides are not powers of two.
  glTexImage2D(GL_TEXTURE_RECTANGLE, 0, format, 3, 3, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  if (format == GL_R8) {
    glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  }
  return texture;
}

}  // namespace

BlankTextures::BlankTextures()
    : colors_(makeBlankTexture(GL_RGBA8)),
      mask_(makeBlankTexture(GL_R8)),
      target_(makeBlankTexture(GL_RGBA8)),
      framebuffer_(makeFramebuffer()) {}

void BlankTextures::bindInput(int unit) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_RECTANGLE, (unit == kMaskUnit ? mask_ : colors_).name());
}

void BlankTextures::bindTarget() const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target_.name(), 0);
}

}  // namespace offstage::renderer
