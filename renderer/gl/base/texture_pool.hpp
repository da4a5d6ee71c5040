#pragma once

#include <vector>

#include "protocol/base/geometry.hpp"
#include "renderer/gl/base/objects.hpp"

namespace offstage::renderer {

// A rectangle texture: it is addressed in texels, so its size never affects what is read from it.
struct GlTexture {
  GlObject texture;
  GlObject framebuffer;  // Made when it is first painted on.
  PixelSize size;
  int channels = 0;

  int64_t byteSize() const { return size.area() * channels; }
};

// With any content, and bound to the active unit.
GlTexture makeGlTexture(PixelSize size, int channels);
void bindFramebufferOf(GlTexture& texture);

// Reuses textures within and between frames, up to a byte budget.
class TexturePool {
 public:
  explicit TexturePool(int maxSide) : maxSide_(maxSide) {}

  // At least this size, with any content, and bound to the active unit.
  GlTexture acquire(PixelSize size, int channels);
  void release(GlTexture texture);

 private:
  int maxSide_;
  int64_t spareBytes_ = 0;
  std::vector<GlTexture> spare_;  // Oldest first.
};

}  // namespace offstage::renderer
