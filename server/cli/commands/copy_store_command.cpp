#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <memory>

#include "server/base/files/files.hpp"
#include "server/base/log.hpp"
#include "server/cli/command.hpp"
#include "server/cli/flags.hpp"
#include "server/store/copy_store.hpp"

namespace offstage::server {
namespace {

struct CopyStoreFlags {
  std::string from;
  std::string to;
  bool replaces = false;
};

ExitStatus runCopyStore(const CopyStoreFlags& flags) {
  const StoreCopy copy = copyStore(*openStore(flags.from), *openStore(flags.to), flags.replaces);
  if (copy.copied + copy.alreadyThere + copy.differing.size() == 0) {
    throw Error(ErrorCode::NotFound,
                fmt::format("{} holds no stored asset or template", quote(flags.from)));
  }
  for (const std::string& name : copy.differing) {
    logLine(
        fmt::format("{} is there with other bytes, and was kept; --replace overwrites it", name));
  }
  writeStandardOutput(fmt::format("{} copied, {} already there, {} different\n", copy.copied,
                                  copy.alreadyThere, copy.differing.size()));
  return copy.differing.empty() ? ExitStatus::Success : ExitStatus::Different;
}

}  // namespace

Command defineCopyStore(CLI::App& app) {
  app.description("Copy stored assets and templates between folders and S3");
  app.footer(
      "It changes nothing in FROM and removes nothing, so it is safe to run again.\n\n"
      "Example:\n"
      "  offstage copy-store ~/.local/share/offstage/store s3://my-bucket/offstage");
  const auto flags = std::make_shared<CopyStoreFlags>();
  const auto addStore = [&](const char* name, std::string& location) {
    app.add_option(name, location, "A store: a folder, or s3://BUCKET/PREFIX")
        ->type_name("LOCATION")
        ->check(checkStoreLocation)
        ->required();
  };
  addStore("FROM", flags->from);
  addStore("TO", flags->to);
  app.add_flag("--replace", flags->replaces, "Overwrite what TO holds with other bytes");
  return [flags] { return runCopyStore(*flags); };
}

}  // namespace offstage::server
