#include "renderer/gl/patches/blank_textures.hpp"

#include "renderer/gl/patches/patch_programs.hpp"

namespace offstage::renderer {
namespace {

GlTexture makeBlankTexture(int channels) {
  glActiveTexture(kScratchUnit);
  // Like those of the pool, its sides are not powers of two.
  return makeGlTexture({3, 3}, channels);
}

}  // namespace

BlankTextures::BlankTextures()
    : colors_(makeBlankTexture(4)), mask_(makeBlankTexture(1)), target_(makeBlankTexture(4)) {}

void BlankTextures::bindInput(int unit) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_RECTANGLE, (unit == kMaskUnit ? mask_ : colors_).texture.name());
}

}  // namespace offstage::renderer
