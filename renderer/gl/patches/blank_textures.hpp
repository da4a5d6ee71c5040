#pragma once

#include "renderer/gl/base/objects.hpp"

namespace offstage::renderer {

// Textures whose pixels do not matter. llvmpipe compiles the same code for them as for a frame's.
class BlankTextures {
 public:
  BlankTextures();

  // Binds one of the kind that the patch shader reads from this unit.
  void bindInput(int unit) const;
  void bindTarget() const;

 private:
  GlObject colors_;
  GlObject mask_;
  GlObject target_;
  GlObject framebuffer_;
};

}  // namespace offstage::renderer
