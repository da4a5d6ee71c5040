#pragma once

#include <span>

#include "renderer/gl/base/texture_pool.hpp"
#include "renderer/image/bitmap.hpp"
#include "renderer/queue/frame.hpp"

namespace offstage::renderer {

// The GL side of one frame's textures. Each is uploaded or cleared when it is first used.
class FrameTextures {
 public:
  FrameTextures(const Frame& frame, TexturePool& pool);
  FrameTextures(const FrameTextures&) = delete;
  ~FrameTextures();

  // For drawing and for copying from.
  void bindTarget(TextureId id);
  void bindInput(TextureId id, int unit);
  void copyBackdrop(TextureId id);
  // Copies these parts of the bound target to the same place in a texture on `unit`.
  void copyRegions(std::span<const PixelRect> regions, int unit);
  // Copies a painting to the bound GL_TEXTURE_2D, where it can have mipmaps.
  void copyToBoundTexture(TextureId id);
  // Writes all of `copy`, which has the size of `area`: with that area of a texture that has been
  // bound, or of kNoTexture, and with transparency where the texture does not reach.
  void copyUpsideDown(TextureId id, const PixelRect& area, const GlObject& copy);
  PremultipliedImage read(TextureId id);
  void release(TextureId id);

  // 3D is drawn on a multisampled copy of its target. These copy `bounds` there, and back.
  void enter3d(TextureId id, const PixelRect& bounds, bool clearsDepth);
  void leave3d(TextureId id, const PixelRect& bounds);
  // Makes that copy the target.
  void bindMultisampled(TextureId id);

 private:
  struct Multisampled {
    GlObject color;
    GlObject depth;
    GlObject framebuffer;
  };
  struct Slot {
    GlTexture gl;
    Multisampled multisampled;
    bool filled = false;
  };

  static Multisampled makeMultisampled(PixelSize size);
  void blit(TextureId id, const PixelRect& bounds, GLenum role);
  void allocate(TextureId id, int channels);
  void leaveTarget();
  void finishEarlierTargets();

  const Frame& frame_;
  TexturePool& pool_;
  IdVector<TextureId, Slot> slots_;
  GlTexture regions_;
  TextureId target_ = kNoTexture;
  bool hasUnfinishedTarget_ = false;
};

}  // namespace offstage::renderer
