#pragma once

#include "renderer/canvas/image_sources.hpp"
#include "renderer/mesh/model_library.hpp"
#include "renderer/support/lru_cache.hpp"

namespace offstage {

// The models of one render, whether in files or written inline.
class ModelSources {
 public:
  ModelSources(ModelLibrary& library, ImageSources& images, WorkMeter& work)
      : library_(library), images_(images), work_(work) {}

  // Errors point into `json`, the mesh's object.
  std::shared_ptr<const Model> find(const Mesh& mesh, const Json* json);

 private:
  std::shared_ptr<const StraightImage> textureOf(std::string_view src);

  ModelLibrary& library_;
  ImageSources& images_;
  WorkMeter& work_;
  LruCache<StraightImage> textures_{64 << 20};
};

}  // namespace offstage
