#pragma once

#include "renderer/gl/base/objects.hpp"
#include "renderer/queue/patch_variant.hpp"

namespace offstage::renderer {

inline void setCompositing(const PatchVariant& variant) {
  if (!variant.blending) return glDisable(GL_BLEND);
  glEnable(GL_BLEND);
  switch (variant.compositing) {
    case Compositing::Over:
      return glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    case Compositing::Add:
      return glBlendFunc(GL_ONE, GL_ONE);
    case Compositing::Screen:
      return glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    case Compositing::Erase:
      return glBlendFunc(GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
  }
}

}  // namespace offstage::renderer
