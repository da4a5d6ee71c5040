#pragma once

#include <map>

#include "renderer/gl/base/frame_textures.hpp"
#include "renderer/gl/base/program_cache.hpp"
#include "renderer/gl/meshes/mesh_textures.hpp"
#include "renderer/queue/meshes/variant3d.hpp"

namespace offstage::renderer {

// Kept between frames.
struct Object3dCaches {
  explicit Object3dCaches(const CacheBudget& budget) : textures(budget) {}

  ProgramCache<Program3d, GlObject> programs{kKeptVariants3d};
  MeshTextureCaches textures;
};

// Draws the meshes and planes of one frame.
class Object3dRenderer {
 public:
  Object3dRenderer(Object3dCaches& caches, bool llvmpipe) : caches_(caches), llvmpipe_(llvmpipe) {}

  void draw(const Frame& frame, const DrawCall& call, FrameTextures& textures);

 private:
  struct Buffers {
    GlGeometry geometry;
    GlObject tangents;
    GlObject moreUvs;
  };

  void bindGeometry(const Primitive* primitive);
  void bindMeshTextures(const Frame& frame, const Object3d& object);

  Object3dCaches& caches_;
  bool llvmpipe_;
  std::map<const Primitive*, Buffers> geometries_;
  std::optional<MeshTextures> meshTextures_;
};

}  // namespace offstage::renderer
