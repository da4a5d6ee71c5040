#pragma once

#include "renderer/gl/base/objects.hpp"
#include "renderer/queue/state.hpp"

namespace offstage::renderer {

inline void setCompositing(bool blending, Compositing compositing) {
  if (!blending) return glDisable(GL_BLEND);
  glEnable(GL_BLEND);
  switch (compositing) {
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
