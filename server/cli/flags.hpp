#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "protocol/base/limits.hpp"
#include "protocol/model/expectation.hpp"
#include "renderer/device/device_choice.hpp"
#include "server/base/shard.hpp"
#include "server/cli/command.hpp"
#include "server/sources/asset_settings.hpp"
#include "server/workers/tasks.hpp"

namespace CLI {
class Option;
}  // namespace CLI

namespace offstage::server {

// The flags of every command that renders.
struct RenderingFlags {
  void addTo(CLI::App& app);
  renderer::DeviceChoice deviceWithThreads(int threads) const;
  TaskSettings taskSettings() const { return {deviceWithThreads(0), limits, assets}; }

  AssetSettings assets;
  std::string device = "cpu";
  bool noReuse = false;
  Limits limits;
};

// The rendering flags that `app` was given, as arguments for another command.
std::vector<std::string> renderingArguments(const CLI::App& app);

// What is wrong with `text` as the place of a store. Empty if nothing is.
std::string checkStoreLocation(const std::string& text);

// Of the server and its workers.
void addAllowShadersFlag(CLI::App& app, bool& allowed);
CLI::Option* addTemplatesFlag(CLI::App& app, AssetSettings& assets);

void addLimitFlags(CLI::App& app, Limits& limits);

void addShardFlag(CLI::App& app, Shard& shard);

// The -o of `pack` and `sheet`.
void addSheetPrefix(CLI::App& app, std::string& prefix);

// --tolerance, --max-pixels, --pixelmatch and --ssim.
void addToleranceFlags(CLI::App& app, protocol::Tolerances& tolerances);

}  // namespace offstage::server
