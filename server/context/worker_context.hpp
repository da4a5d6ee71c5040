#pragma once

#include <memory>

#include "protocol/base/limits.hpp"
#include "renderer/engine.hpp"
#include "renderer/timed_stages.hpp"
#include "server/context/usage.hpp"
#include "server/remote/supply.hpp"
#include "server/sources/asset_reads.hpp"
#include "server/sources/asset_settings.hpp"
#include "server/sources/file_cache.hpp"
#include "server/store/store.hpp"

namespace offstage::server {

// What a process that renders keeps between jobs: a worker has one, and so has a command.
struct WorkerContext {
  // Throws DeviceUnavailable. A server's worker gets remote files from `front`, and so needs no
  // credentials. Without one, this process downloads them itself.
  WorkerContext(const renderer::DeviceChoice& device, const Limits& renderLimits,
                AssetSettings sources, std::unique_ptr<Supplier> front = nullptr);

  Usage usage() const {
    const auto [images, sprites, masks] = engine.cacheCounts();
    StageTimes ms = engine.timeSpent();
    renderer::addStageTimes(ms, timeSpent);
    return {ms, {files.counts(), images, sprites, masks}};
  }

  static constexpr size_t kFileCacheBytes = 32 << 20;
  static constexpr size_t kTemplateReadsBytes = 4 << 20;

  const Limits limits;
  const AssetSettings assets;
  const bool storeIsRemote = isRemoteStore(assets.store);
  const std::shared_ptr<const Store> store;
  const std::unique_ptr<Supplier> supplier;
  renderer::Engine engine;
  FileCache files{kFileCacheBytes, engine.cacheBudget()};
  // What a template URL read for each of its ETags, which can confirm that ETag without a render.
  renderer::LastingCache<AssetReads> templateReads{engine.cacheBudget(), kTemplateReadsBytes};
  StageTimes timeSpent;  // Outside the engine, as in encoding the pages of a sheet.
};

}  // namespace offstage::server
