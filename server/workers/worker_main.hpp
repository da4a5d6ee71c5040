#pragma once

#include <filesystem>

#include "protocol/limits.hpp"
#include "renderer/gl/device_choice.hpp"

namespace offstage {

// The life of a worker process: opens the device, greets the server, then runs the jobs that it
// sends until it hangs up.
void runWorker(const DeviceChoice& device, const Limits& limits,
               const std::filesystem::path& assetFolder);

}  // namespace offstage
