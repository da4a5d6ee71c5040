#include <CLI/CLI.hpp>
#include <memory>

#include "renderer/analysis/inspect.hpp"
#include "server/base/files/files.hpp"
#include "server/base/files/mapped_file.hpp"
#include "server/cli/command.hpp"
#include "server/cli/flags.hpp"
#include "server/cli/paths.hpp"

namespace offstage::server {
namespace {

struct InspectFlags {
  std::string file;
  bool colors = false;
  Limits limits;
};

ExitStatus runInspect(const InspectFlags& flags) {
  const MappedFile file(flags.file, flags.limits.maxBody);
  std::string json;
  try {
    json = renderer::inspectImage(file.bytes(), flags.colors, flags.limits);
  } catch (const Error& error) {
    return report(error, shownName(flags.file));
  }
  writeStandardOutput(json + '\n');
  return ExitStatus::Success;
}

}  // namespace

Command defineInspect(CLI::App& app) {
  app.description("Print an image's format, upright size and frames as JSON, from its header");
  const auto flags = std::make_shared<InspectFlags>();
  app.add_option("FILE", flags->file, "An image; - is standard input")
      ->type_name("FILE")
      ->required();
  app.add_flag("--colors", flags->colors, "Decode it, and add its dominant colour and BlurHash");
  addLimitFlags(app, flags->limits);
  return [flags] { return runInspect(*flags); };
}

}  // namespace offstage::server
