#pragma once

#include "renderer/gl/base/texture_pool.hpp"

namespace offstage::renderer {

// Textures whose pixels do not matter. llvmpipe compiles the same code for them as for a frame's.
class BlankTextures {
 public:
  BlankTextures();

  // Binds one of the kind that the patch shader reads from this unit.
  void bindInput(int unit) const;
  void bindTarget() { bindFramebufferOf(target_); }

 private:
  GlTexture colors_;
  GlTexture mask_;
  GlTexture target_;
};

}  // namespace offstage::renderer
