#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>
#include <memory>

#include "server/base/files/files.hpp"
#include "server/base/log.hpp"
#include "server/base/text_values.hpp"
#include "server/check/check_document.hpp"
#include "server/cli/command.hpp"
#include "server/cli/flags.hpp"
#include "server/cli/paths.hpp"
#include "server/store/template_folder.hpp"

namespace offstage::server {
namespace {

struct CheckFlags {
  std::vector<std::string> paths;
  RenderingFlags rendering;
};

class CheckRun {
 public:
  explicit CheckRun(const RenderingFlags& flags)
      : context_(flags.deviceWithThreads(0), flags.limits, flags.assets) {}

  void checkPath(const std::string& path) {
    std::error_code ignored;
    if (!std::filesystem::is_directory(path, ignored)) return checkFile(path, false);
    for (const std::string& file : jsonFilesUnder(path)) {
      if (('/' + file).find("/node_modules/") != std::string::npos) continue;
      const std::string whole = std::filesystem::path(path) / file;
      const size_t before = checked_;
      checkFile(whole, true);
      const std::string_view flaw = whyNotServed(path, file);
      if (checked_ == before || flaw.empty()) continue;
      logLine(fmt::format("{}: note: --templates cannot serve it, as {}", whole, flaw));
    }
  }

  ExitStatus finish() const {
    if (checked_ == 0) throw Error(ErrorCode::NotFound, "there is no document to check");
    writeStandardOutput(
        fmt::format("{} checked, {} with errors\n", countOf(checked_, "document"), failed_));
    return status_;
  }

 private:
  void checkFile(const std::string& path, bool wasFound) {
    CheckResult result;
    try {
      const std::string text = readFile(path, context_.limits.maxBody);
      if (wasFound && isOtherJson(text, context_.limits)) {
        return logLine(fmt::format("{}: note: skipped, as it is not a document", path));
      }
      result = checkDocument(text, path, context_);
    } catch (const Error& error) {
      result.errors.push_back(error);
    }
    for (const Warning& warning : result.warnings) report(warning, shownName(path));
    for (const Error& error : result.errors)
      status_ = std::max(status_, report(error, shownName(path)));
    ++checked_;
    if (!result.errors.empty()) ++failed_;
  }

  WorkerContext context_;
  size_t checked_ = 0;
  size_t failed_ = 0;
  ExitStatus status_ = ExitStatus::Success;
};

}  // namespace

Command defineCheck(CLI::App& app) {
  app.description("Check documents and templates, and the assets that they name");
  app.footer(
      "Give it the server's --assets, --store and other sources, so that it looks where the server "
      "will.\n\n"
      "Example:\n"
      "  offstage check templates/ --assets images");
  const auto flags = std::make_shared<CheckFlags>();
  app.add_option("PATH", flags->paths, "JSON documents, or folders of them; - is standard input")
      ->type_name("FILE|DIR")
      ->required();
  flags->rendering.addTo(app);
  return [flags] {
    CheckRun run(flags->rendering);
    for (const std::string& path : flags->paths) run.checkPath(path);
    return run.finish();
  };
}

}  // namespace offstage::server
