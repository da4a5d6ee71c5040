#pragma once

#include <functional>
#include <unordered_set>

#include "protocol/base/place.hpp"
#include "renderer/mesh/read/model_library.hpp"
#include "renderer/resources/images/image_sources.hpp"
#include "renderer/resources/model_poses.hpp"
#include "renderer/support/lru_cache.hpp"

namespace offstage::renderer {

// The models of one render, whether in files or written inline.
class ModelSources {
 public:
  ModelSources(ModelLibrary& library, ImageSources& images, WorkMeter& work, ModelDetail detail)
      : library_(library), images_(images), work_(work), detail_(detail), poses_(library, work) {}
  ModelSources(const ModelSources&) = delete;
  ~ModelSources() { library_.endRender(); }

  // Gives the size at which an SVG is drawn as a texture.
  using TextureSizer = std::function<PixelSize()>;

  // Sets the time that clips follow.
  void startFrame(double time) { poses_.startFrame(time); }

  // `place` is the mesh's own, for errors. Without a `sizer` it is wanted only for its extent: an
  // SVG texture is left out, and a clip gives the model its `reach` but leaves it at rest.
  std::shared_ptr<const Model> find(const protocol::Mesh& mesh, Place place,
                                    const TextureSizer& sizer = {});
  // The texture of an inline mesh that has been found, or null.
  const SourceImage* imageOf(const protocol::Mesh& mesh);
  // What messages call the file of a mesh that has been found. Empty if it is inline.
  std::string_view nameOf(const protocol::Mesh& mesh);

  // Time spent on reading models since the last call.
  double takeMs() { return std::exchange(ms_, 0); }

 private:
  std::shared_ptr<const StraightImage> textureOf(std::string_view src, const TextureSizer& sizer);

  ModelLibrary& library_;
  ImageSources& images_;
  WorkMeter& work_;
  ModelDetail detail_;
  ModelPoses poses_;
  LruCache<StraightImage> textures_{64 << 20};
  std::unordered_set<Digest, Digest::Hash> drawn_;  // Textures that were drawn from SVG files.
  double ms_ = 0;
};

}  // namespace offstage::renderer
