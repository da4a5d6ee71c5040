#include <CLI/CLI.hpp>
#include <memory>

#include "renderer/renderer.hpp"
#include "server/base/files/files.hpp"
#include "server/base/info.hpp"
#include "server/cli/command.hpp"
#include "server/cli/flags.hpp"
#include "server/workers/cores.hpp"

namespace offstage::server {

Command defineInfo(CLI::App& app) {
  app.description("Open the device, and print it with the version and the limits as JSON");
  const auto flags = std::make_shared<RenderingFlags>();
  flags->addTo(app);
  return [flags] {
    const renderer::Renderer renderer(flags->deviceWithThreads(0), flags->limits);
    writeStandardOutput(infoJson(renderer.device(), usableCores(), flags->limits));
    return ExitStatus::Success;
  };
}

}  // namespace offstage::server
