#pragma once

#include <map>

#include "renderer/gl/frame_textures.hpp"
#include "renderer/gl/program_cache.hpp"
#include "renderer/image/ops/mipmaps.hpp"
#include "renderer/queue/variant3d.hpp"
#include "renderer/support/lasting_cache.hpp"

namespace offstage::renderer {

// Kept between frames.
struct Object3dCaches {
  explicit Object3dCaches(const CacheBudget& budget) : mipmaps(budget, 32 << 20) {}

  ProgramCache<Program3d, GlObject> programs{kKeptVariants3d};
  LastingCache<Mipmaps> mipmaps;
};

// Draws the meshes and planes of one frame.
class Object3dRenderer {
 public:
  explicit Object3dRenderer(Object3dCaches& caches) : caches_(caches) {}

  void draw(const Frame& frame, const DrawCall& call, FrameTextures& textures);

 private:
  void bindGeometry(const Primitive* primitive);
  void bindMeshTexture(const MeshTexture& texture, bool premultiply, int unit);

  Object3dCaches& caches_;
  std::map<const Primitive*, GlGeometry> geometries_;
  // By image, and whether it is premultiplied.
  std::map<std::pair<const StraightImage*, bool>, GlObject> images_;
};

}  // namespace offstage::renderer
