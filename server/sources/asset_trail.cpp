#include "server/sources/asset_trail.hpp"

namespace offstage {

size_t AssetTrail::byteSize() const {
  size_t size = sizeof(AssetTrail);
  for (const Step& step : steps) {
    size += sizeof(Step) + step.src.size() + (step.owner ? step.owner->size() : 0);
  }
  return size;
}

AssetPtr TrailedAssets::take(const AssetTrail::Step& step) {
  AssetPtr asset = step.owner ? source_.readBeside(*step.owner, step.src) : source_.read(step.src);
  trail_.steps.push_back(step);
  digest_ = digestOf(digest_, asset->digest);
  return asset;
}

}  // namespace offstage
