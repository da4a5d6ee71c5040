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
#include "server/workers/pool/worker_pool.hpp"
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

// Stricter than CLI11, which reads 010 as 8 and lets "nan" into any range.
template <typename Number>
Number parseInRange(const std::string& flag, const std::string& text, Number smallest,
                    Number largest,
                    std::string_view kind = std::is_integral_v<Number> ? "a whole number"
                                                                       : "a number");

// What is wrong with `text` as the place of a store. Empty if nothing is.
std::string checkStoreLocation(const std::string& text);

// Of the server and its workers.
void addAllowShadersFlag(CLI::App& app, bool& allowed);
CLI::Option* addTemplatesFlag(CLI::App& app, AssetSettings& assets);

void addLimitFlags(CLI::App& app, Limits& limits);

// Each shows the present value as the default.
CLI::Option* addCount(CLI::App& app, const std::string& flag, int64_t& value, int64_t smallest,
                      int64_t largest, const std::string& meaning);
CLI::Option* addSeconds(CLI::App& app, const std::string& flag, Seconds& value,
                        const std::string& meaning);

// --signing-key, which may repeat. An empty key is refused.
CLI::Option* addSigningKeys(CLI::App& app, std::vector<std::string>& keys,
                            const std::string& meaning);

void addShardFlag(CLI::App& app, Shard& shard);

// The -o of `pack` and `sheet`.
void addSheetPrefix(CLI::App& app, std::string& prefix);

// --tolerance, --max-pixels, --pixelmatch and --ssim.
void addToleranceFlags(CLI::App& app, protocol::Tolerances& tolerances);

// Lets OFFSTAGE_MAX_BODY stand for --max-body, and so on for every flag that `app` has so far.
void readFlagsFromEnvironment(CLI::App& app);

}  // namespace offstage::server
