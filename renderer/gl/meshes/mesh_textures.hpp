#pragma once

#include <map>

#include "renderer/gl/base/objects.hpp"
#include "renderer/image/ops/mipmaps.hpp"
#include "renderer/queue/frame.hpp"
#include "renderer/queue/meshes/mesh_maps.hpp"
#include "renderer/support/lasting_cache.hpp"

namespace offstage::renderer {

struct UploadedTexture {
  size_t byteSize() const { return bytes; }

  GlObject texture;
  size_t bytes = 0;
};

// Kept between frames. A frame's textures stay uploaded if they all fit. Of larger ones only the
// mipmaps are kept, since a whole second copy would push their model out of the budget.
struct MeshTextureCaches {
  explicit MeshTextureCaches(const CacheBudget& budget)
      : roomForUploads(budget.scaled(kUploadBytes)),
        uploads(budget, kUploadBytes),
        mipmaps(budget, 32 << 20) {}

  static constexpr size_t kUploadBytes = 48 << 20;

  size_t roomForUploads;
  LastingCache<UploadedTexture> uploads;
  LastingCache<Mipmaps> mipmaps;
};

// Sets how the texture that is bound is sampled.
void setSampling(const MeshTexture& texture);

// The textures of one frame's meshes and environment.
class MeshTextures {
 public:
  MeshTextures(const Frame& frame, MeshTextureCaches& caches);

  // `others` are the maps that have been bound for the same draw call.
  void bind(const MeshMap& map, std::span<const MeshMap> others, int unit);
  void bind(const EnvironmentMap& environment, int unit);

 private:
  using TexturePtr = std::shared_ptr<const UploadedTexture>;

  TexturePtr upload(const MeshMap& map, int copy);

  MeshTextureCaches& caches_;
  bool keepsUploads_ = false;
  std::map<std::tuple<const StraightImage*, MeshMap::Encoding, int>, TexturePtr> images_;
  TexturePtr environment_;
};

}  // namespace offstage::renderer
