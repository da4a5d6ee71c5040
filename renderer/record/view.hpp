#pragma once

#include "renderer/queue/color_filter.hpp"

namespace offstage::renderer {

// The intersection of all open clips, in frame pixels. Upright rectangles only narrow `rect`, which
// trims geometry and so breaks no batch. Every other shape is multiplied into `mask`.
struct Clip {
  Rect rect;
  TextureId mask = kNoTexture;
};

// What a drawable is painted under: the top of each stack.
struct View {
  Affine transform;
  Clip clip;
  Color tint = kWhite;
  protocol::Blend blend = protocol::Blend::Normal;
  bool yUp = false;
  bool silhouette = false;  // In a stencil where only geometry counts: everything is opaque white.
  const ColorFilter* colorFilter = nullptr;  // It acts before the tint.
};

}  // namespace offstage::renderer
