#pragma once

#include "protocol/base/blame.hpp"
#include "protocol/model/space.hpp"
#include "renderer/assets/asset_loader.hpp"
#include "renderer/environment/environment_library.hpp"
#include "renderer/resources/images/load_timer.hpp"

namespace offstage::renderer {

// The environment of one render.
class EnvironmentSources {
 public:
  EnvironmentSources(EnvironmentLibrary& library, AssetLoader& assets, WorkMeter& work)
      : library_(library), assets_(assets), work_(work) {}

  // `place` is the environment's own, for errors.
  std::shared_ptr<const EnvironmentMap> find(const protocol::Environment& environment,
                                             Place place) {
    const LoadTimer timer(ms_);
    return blame(place, "src", [&] {
      if (!environment.src) return library_.studio(work_);
      return library_.load(*assets_.load(*environment.src), work_);
    });
  }

  // Time spent on loading since the last call.
  double takeMs() { return std::exchange(ms_, 0); }

 private:
  EnvironmentLibrary& library_;
  AssetLoader& assets_;
  WorkMeter& work_;
  double ms_ = 0;
};

}  // namespace offstage::renderer
