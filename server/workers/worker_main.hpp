#pragma once

#include "protocol/base/limits.hpp"
#include "renderer/device/device_choice.hpp"
#include "server/sources/asset_settings.hpp"

namespace offstage::server {

// Runs a worker process: opens the device, greets the server, then runs the jobs that it
// sends until it hangs up.
void runWorker(const renderer::DeviceChoice& device, const Limits& limits,
               const AssetSettings& assets, int64_t maxIdleMemory);

}  // namespace offstage::server
