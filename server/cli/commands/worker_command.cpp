#include <CLI/CLI.hpp>
#include <memory>

#include "server/cli/command.hpp"
#include "server/cli/flags.hpp"
#include "server/cli/number_flags.hpp"
#include "server/workers/worker_main.hpp"

namespace offstage::server {

Command defineWorker(CLI::App& app) {
  app.description("What `serve` starts for each worker");
  app.group("");  // Hides the command from the help.
  const auto rendering = std::make_shared<RenderingFlags>();
  const auto threads = std::make_shared<int64_t>(0);
  const auto maxIdleMemory = std::make_shared<int64_t>(0);
  const auto allowShaders = std::make_shared<bool>(false);
  rendering->addTo(app);
  addAllowShadersFlag(app, *allowShaders);
  addTemplatesFlag(app, rendering->assets);
  addCount(app, "--threads", *threads, 0, INT32_MAX, "Rasteriser threads")->required();
  addCount(app, "--max-idle-memory", *maxIdleMemory, 1, INT64_MAX, "As for `serve`");
  return [rendering, threads, maxIdleMemory, allowShaders] {
    renderer::DeviceChoice device = rendering->deviceWithThreads(static_cast<int>(*threads));
    device.customShaders = *allowShaders;
    runWorker(device, rendering->limits, rendering->assets, *maxIdleMemory);
    return ExitStatus::Success;
  };
}

}  // namespace offstage::server
