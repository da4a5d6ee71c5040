#include "server/cli/command_line.hpp"

#include <fmt/core.h>
#include <malloc.h>

#include <CLI/CLI.hpp>
#include <array>
#include <optional>

#include "server/base/info.hpp"
#include "server/base/log.hpp"
#include "server/base/wording.hpp"
#include "server/cli/command.hpp"
#include "server/cli/terminal/crash_report.hpp"

namespace offstage::server {
namespace {

struct CommandEntry {
  const char* name;
  Command (*define)(CLI::App&);
  bool isService = false;  // Whoever supervises it should see a crash as a signal.
};

constexpr std::array kCommands{
    CommandEntry{"serve", defineServe, true},
    CommandEntry{"render", defineRender},
    CommandEntry{"diff", defineDiff},
    CommandEntry{"test", defineTest},
    CommandEntry{"report", defineReport},
    CommandEntry{"pack", definePack},
    CommandEntry{"sheet", defineSheet},
    CommandEntry{"check", defineCheck},
    CommandEntry{"copy-store", defineCopyStore},
    CommandEntry{"sign", defineSign},
    CommandEntry{"info", defineInfo},
    CommandEntry{"inspect", defineInspect},
    CommandEntry{"worker", defineWorker, true},
};

// By default malloc hands frame-sized blocks back to the kernel, and the next render pays a page
// fault for every 4 KiB of them.
void keepFreedMemory() {
  ::mallopt(M_MMAP_THRESHOLD, 32 << 20);
  // The parser reserves 14 bytes for each byte of a document, though it touches few of them.
  ::mallopt(M_TRIM_THRESHOLD, 96 << 20);
}

ExitStatus reportUsage(const CLI::App& app, const CLI::ParseError& error) {
  if (error.get_exit_code() == 0) {
    app.exit(error);  // Prints the help or the version.
    return ExitStatus::Success;
  }
  const auto commands = app.get_subcommands();
  logLine(fmt::format("{} (see offstage {}--help)", error.what(),
                      commands.empty() ? "" : commands.front()->get_name() + " "));
  return ExitStatus::BadInput;
}

ExitStatus parseAndRun(int argc, char** argv) {
  CLI::App app("Renders JSON scene graphs and draw lists to images, with no display.", "offstage");
  app.set_version_flag("--version", fmt::format("offstage {}", productVersion()));
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(34);
  app.footer(
      "offstage COMMAND --help describes a command.\n"
      "Exit status: 0 success, 1 pictures differ or tests fail, 2 bad usage or input,\n"
      "3 the machine cannot do it.");

  Command chosen;
  std::optional<CrashReport> crashReport;
  for (const CommandEntry& entry : kCommands) {
    CLI::App& subcommand = *app.add_subcommand(entry.name)->footer("");
    subcommand.parse_complete_callback(
        [&, isService = entry.isService, command = entry.define(subcommand)] {
          chosen = command;
          if (!isService) crashReport.emplace();
        });
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return reportUsage(app, error);
  }
  if (chosen) return chosen();
  fmt::print(stderr, "{}", app.help());
  return ExitStatus::BadInput;
}

}  // namespace

int runCommandLine(int argc, char** argv) {
  keepFreedMemory();
  try {
    return static_cast<int>(parseAndRun(argc, argv));
  } catch (const std::exception&) {
    return static_cast<int>(report(currentError()));
  }
}

}  // namespace offstage::server
