#pragma once

#include "protocol/base/limits.hpp"
#include "renderer/assets/asset.hpp"
#include "renderer/environment/environment_map.hpp"
#include "renderer/support/lasting_cache.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// Makes the maps of environments, and keeps them between renders.
class EnvironmentLibrary {
 public:
  EnvironmentLibrary(const Limits& limits, const CacheBudget& budget)
      : limits_(limits), maps_(budget, 16 << 20) {}

  std::shared_ptr<const EnvironmentMap> studio(WorkMeter& work);
  // Of a Radiance file, which errors name.
  std::shared_ptr<const EnvironmentMap> load(const Asset& file, WorkMeter& work);

 private:
  const Limits& limits_;
  LastingCache<EnvironmentMap> maps_;
};

}  // namespace offstage::renderer
