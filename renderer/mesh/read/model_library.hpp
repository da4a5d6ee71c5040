#pragma once

#include "protocol/base/limits.hpp"
#include "protocol/model/space.hpp"
#include "renderer/assets/asset_loader.hpp"
#include "renderer/mesh/model.hpp"
#include "renderer/support/cache_budget.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

struct RiggedModel {
  std::shared_ptr<const Model> model;  // At rest, with its rig.
  Digest key;                          // Stands for its content.
  std::string_view name;               // Of its file.
};

using ModelReach = std::vector<std::array<float, 3>>;

// Reads glTF 2.0 and GLB files, and keeps them between renders. Errors name the file.
class ModelLibrary {
 public:
  explicit ModelLibrary(const Limits& limits, const CacheBudget& budget = CacheBudget());
  ~ModelLibrary();

  std::shared_ptr<const Model> load(std::string_view src, AssetLoader& assets, WorkMeter& work,
                                    ModelDetail detail = ModelDetail::Colors);

  // The same, with its animations and all else that posing it takes.
  RiggedModel loadRigged(std::string_view src, AssetLoader& assets, WorkMeter& work,
                         ModelDetail detail = ModelDetail::Colors);
  // What Model::reach is for a clip, without the `hidden` placements.
  std::shared_ptr<const ModelReach> findReach(const RiggedModel& rigged,
                                              const std::vector<uint8_t>& hidden, int clip,
                                              WorkMeter& work);

  const Limits& limits() const;

  // Lets go of the models that were kept only for the render that has just ended.
  void endRender();

 private:
  struct State;

  RiggedModel find(std::string_view src, AssetLoader& assets, WorkMeter& work, ModelDetail detail,
                   bool rigged);

  std::unique_ptr<State> state_;
};

}  // namespace offstage::renderer
