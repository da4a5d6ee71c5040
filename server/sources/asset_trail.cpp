#include "server/sources/asset_trail.hpp"

namespace offstage::server {

size_t AssetTrail::byteSize() const {
  size_t size = sizeof(AssetTrail);
  for (const Step& step : steps) {
    size += sizeof(Step) + step.src.size() + (step.owner ? step.owner->size() : 0);
  }
  return size;
}

renderer::AssetPtr TrailedAssets::take(const AssetTrail::Step& step) {
  renderer::AssetPtr asset =
      step.owner ? source_.readBeside(*step.owner, step.src) : source_.read(step.src);
  trail_.steps.push_back(step);
  digest_ = renderer::digestOf(digest_, asset->digest);
  return asset;
}

}  // namespace offstage::server
