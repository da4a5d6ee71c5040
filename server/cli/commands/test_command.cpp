#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <memory>

#include "protocol/base/spelling.hpp"
#include "server/base/hex_text.hpp"
#include "server/base/info.hpp"
#include "server/base/log.hpp"
#include "server/cli/command.hpp"
#include "server/cli/flags.hpp"
#include "server/cli/number_flags.hpp"
#include "server/cli/suite/suite_run.hpp"
#include "server/golden/documents/document_suite.hpp"
#include "server/golden/pairs/pair_suite.hpp"

namespace offstage::server {
namespace {

struct TestFlags {
  std::vector<std::string> paths;
  std::string expected;
  std::string actual;
  Selection selection;
  ReportFiles reports;
  int64_t workers = usableCores();
  TestOptions options;
  RenderingFlags rendering;
};

std::unique_ptr<Suite> suiteOf(const TestFlags& flags) {
  const bool pairs = !flags.expected.empty() || !flags.actual.empty();
  if (pairs == !flags.paths.empty() || flags.expected.empty() != flags.actual.empty()) {
    throw Error(
        ErrorCode::BadRequest,
        "give either DIR, or both --expected DIR and --actual DIR (see offstage test --help)");
  }
  if (!pairs) return makeDocumentSuite(flags.paths, flags.selection, flags.options);
  return makePairSuite({flags.expected, flags.actual}, flags.selection, flags.options,
                       flags.rendering.limits);
}

// The run's own command as an update, with no flag that picks tests or writes a report.
std::vector<std::string> acceptingCommand(const CLI::App& app, const TestFlags& flags) {
  std::vector<std::string> command{"offstage", "test"};
  for (const std::string& path : flags.paths) {
    command.push_back(path.starts_with('-') ? "./" + path : path);
  }
  for (const char* flag :
       {"--expected", "--actual", "--tolerance", "--max-pixels", "--pixelmatch", "--ssim"}) {
    for (const std::string& value : app.get_option(flag)->results()) {
      command.push_back(fmt::format("{}={}", flag, value));
    }
  }
  if (flags.options.exact) command.emplace_back("--exact");
  std::ranges::move(renderingArguments(app), std::back_inserter(command));
  command.emplace_back("--update");
  return command;
}

SuiteOutcome outcomeBeforeRun(const CLI::App& app, const TestFlags& flags, const Suite& suite) {
  SuiteOutcome outcome;
  outcome.release = productVersion();
  outcome.commands.push_back(acceptingCommand(app, flags));
  if (flags.selection.shard.count > 1) {
    outcome.shard = {flags.selection.shard, toHash(suite.contents().identity)};
  }
  const std::vector<std::string_view> names(suite.contents().found.begin(),
                                            suite.contents().found.end());
  for (const std::string& name : flags.selection.only) {
    if (std::ranges::count(names, name) > 0) continue;
    outcome.problems.push_back(
        fmt::format("no test is called {}{}", quote(name), didYouMean(nearestName(name, names))));
  }
  return outcome;
}

std::string whyNoTests(const TestFlags& flags, size_t found) {
  if (found > 0) {
    return fmt::format("{} matches none of the {} found",
                       flags.selection.only.empty() ? "--filter" : "--only", found);
  }
  if (flags.paths.empty()) {
    return fmt::format("neither {} nor {} holds an image", flags.expected, flags.actual);
  }
  return fmt::format("nothing under {} is called NAME.test.json", fmt::join(flags.paths, ", "));
}

ExitStatus runSuite(const CLI::App& app, TestFlags& flags) {
  flags.options.pictures = !flags.reports.folder.empty();
  for (std::string& name : flags.selection.only) name = printable(name);
  const std::unique_ptr<Suite> suite = suiteOf(flags);
  flags.reports.refuseClashes([&](const std::string& path) { return suite->owns(path); });
  TaskSettings settings = flags.rendering.taskSettings();
  settings.cores = static_cast<int>(flags.workers);
  // Even with no tests, so that no report of an earlier run is mistaken for this one's.
  const ExitStatus status =
      SuiteRun(*suite, flags.reports, outcomeBeforeRun(app, flags, *suite)).run(settings);
  if (!suite->contents().wanted.empty()) return status;
  logLine("no tests: " + whyNoTests(flags, suite->contents().found.size()));
  return ExitStatus::Different;
}

}  // namespace

Command defineTest(CLI::App& app) {
  app.description("Compare documents with their goldens, or one folder of images with another");
  app.footer(
      "Each NAME.test.json is rendered, and compared with NAME.golden.png. With --expected\n"
      "and --actual, images are paired by their paths, and NAME.expect.json is the `expect`\n"
      "of NAME.png.\n"
      "A test's own `expect` can allow more than the tolerance flags do, and never less.\n"
      "A golden that an earlier release made from the same inputs need only match at\n"
      "--pixelmatch 0.1, and its test's `expect.stats` then give notes, not failures.\n\n"
      "Examples:\n"
      "  offstage test pictures --update\n"
      "  offstage test pictures --report report --junit junit.xml\n"
      "  offstage test pictures --filter 'buttons/*hover'\n"
      "  offstage test --expected baseline --actual screenshots --markdown summary.md");
  const auto flags = std::make_shared<TestFlags>();
  app.add_option("DIR", flags->paths, "Folders to search, or documents of any name")
      ->type_name("PATH");
  app.add_option("--expected", flags->expected, "In place of DIR: the images as they should be")
      ->type_name("DIR");
  app.add_option("--actual", flags->actual, "The images as they are now")->type_name("DIR");
  app.add_flag("--update", flags->options.update,
               "Write the goldens or expected images that are missing or differ");
  app.add_flag("--exact", flags->options.exact,
               "Make no allowance for goldens from an earlier release");
  app.add_option("--filter", flags->selection.filters,
                 "Run the tests whose names hold this; * and ? are wildcards; may be repeated")
      ->type_name("TEXT")
      ->allow_extra_args(false);
  app.add_option("--only", flags->selection.only,
                 "Run the test of exactly this name; may be repeated")
      ->type_name("NAME")
      ->allow_extra_args(false);
  addShardFlag(app, flags->selection.shard);
  flags->reports.addTo(app, "--report");
  addCount(app, "--workers", flags->workers, 1, 1024, "Tests that run at one time");
  addToleranceFlags(app, flags->options.least);
  flags->rendering.addTo(app);
  return [flags, &app] { return runSuite(app, *flags); };
}

}  // namespace offstage::server
