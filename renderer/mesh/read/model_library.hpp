#pragma once

#include "protocol/base/limits.hpp"
#include "protocol/model/space.hpp"
#include "renderer/assets/asset_loader.hpp"
#include "renderer/mesh/model.hpp"
#include "renderer/support/cache_budget.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// Reads glTF 2.0 and GLB files, and keeps them between renders. Errors name the file.
class ModelLibrary {
 public:
  explicit ModelLibrary(const Limits& limits, const CacheBudget& budget = CacheBudget());
  ~ModelLibrary();

  std::shared_ptr<const Model> load(std::string_view src, AssetLoader& assets, WorkMeter& work,
                                    ModelDetail detail = ModelDetail::Colors);

  // Lets go of the models that were kept only for the render that has just ended.
  void endRender();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// One white, double-sided part, with flat normals if none are given. It is blended if the texture,
// which may be null, has transparency.
Model inlineModel(const protocol::Mesh& mesh, std::shared_ptr<const StraightImage> texture);

}  // namespace offstage::renderer
