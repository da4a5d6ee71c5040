#pragma once

#include "protocol/base/place.hpp"
#include "renderer/mesh/model_library.hpp"
#include "renderer/resources/image_sources.hpp"
#include "renderer/support/lru_cache.hpp"

namespace offstage::renderer {

// The models of one render, whether in files or written inline.
class ModelSources {
 public:
  ModelSources(ModelLibrary& library, ImageSources& images, WorkMeter& work)
      : library_(library), images_(images), work_(work) {}
  ModelSources(const ModelSources&) = delete;
  ~ModelSources() { library_.endRender(); }

  // `place` is the mesh's own, for errors.
  std::shared_ptr<const Model> find(const protocol::Mesh& mesh, Place place);
  // What messages call the file of a mesh that has been found. Empty if it is inline.
  std::string_view nameOf(const protocol::Mesh& mesh);

  // Time spent on reading models since the last call.
  double takeMs() { return std::exchange(ms_, 0); }

 private:
  std::shared_ptr<const StraightImage> textureOf(std::string_view src);

  ModelLibrary& library_;
  ImageSources& images_;
  WorkMeter& work_;
  LruCache<StraightImage> textures_{64 << 20};
  double ms_ = 0;
};

}  // namespace offstage::renderer
