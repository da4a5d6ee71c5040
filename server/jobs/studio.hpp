#pragma once

#include <filesystem>

#include "protocol/limits.hpp"
#include "renderer/renderer.hpp"
#include "server/jobs/asset_folder.hpp"

namespace offstage {

// What a process that renders keeps between jobs: a worker has one, and so has a command.
struct Studio {
  // Throws DeviceUnavailable.
  Studio(const DeviceChoice& device, const Limits& ceilings)
      : limits(ceilings), renderer(device, ceilings) {}

  AssetFolder assetsIn(std::filesystem::path folder) {
    return {std::move(folder), limits.maxBody, files};
  }

  static constexpr size_t kFileCacheBytes = 32 << 20;

  const Limits limits;
  Renderer renderer;
  FileCache files{kFileCacheBytes};
};

}  // namespace offstage
