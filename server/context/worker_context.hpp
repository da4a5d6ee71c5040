#pragma once

#include <utility>

#include "protocol/base/limits.hpp"
#include "renderer/engine.hpp"
#include "renderer/timed_stages.hpp"
#include "server/context/usage.hpp"
#include "server/sources/asset_settings.hpp"
#include "server/sources/asset_trail.hpp"
#include "server/sources/file_cache.hpp"
#include "server/store/store.hpp"

namespace offstage::server {

// What a process that renders keeps between jobs: a worker has one, and so has a command.
struct WorkerContext {
  // Throws DeviceUnavailable.
  WorkerContext(const renderer::DeviceChoice& device, const Limits& ceilings, AssetSettings sources)
      : limits(ceilings), assets(std::move(sources)), engine(device, ceilings) {}

  Usage usage() const {
    const auto [images, sprites, masks] = engine.cacheCounts();
    StageTimes ms = engine.timeSpent();
    renderer::addStageTimes(ms, timeSpent);
    return {ms, {files.counts(), images, sprites, masks}};
  }

  static constexpr size_t kFileCacheBytes = 32 << 20;
  static constexpr size_t kAssetTrailBytes = 4 << 20;

  const Limits limits;
  const AssetSettings assets;
  const Store store{assets.store};
  Fetcher fetcher{assets.fetch, limits.maxBody};
  renderer::Engine engine;
  FileCache files{kFileCacheBytes};
  renderer::LruCache<AssetTrail> assetTrails{kAssetTrailBytes};  // Of templates rendered by URL.
  StageTimes timeSpent;  // Outside the engine, as in encoding the pages of a sheet.
};

}  // namespace offstage::server
