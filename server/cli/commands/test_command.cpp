#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <functional>
#include <memory>
#include <utility>

#include "renderer/support/stopwatch.hpp"
#include "server/base/files.hpp"
#include "server/base/log.hpp"
#include "server/cli/command.hpp"
#include "server/cli/flags.hpp"
#include "server/cli/paths.hpp"
#include "server/cli/terminal/crash_report.hpp"
#include "server/cli/terminal/progress_bar.hpp"
#include "server/golden/reports.hpp"
#include "server/golden/run_test.hpp"
#include "server/workers/tasks.hpp"

namespace offstage::server {
namespace {

struct TestFlags {
  std::vector<std::string> paths;
  std::vector<std::string> filters;
  std::filesystem::path report;
  std::string junit;
  bool json = false;
  Shard shard;
  int64_t workers = usableCores();
  TestOptions options;
  RenderingFlags rendering;
};

// One run of the command.
class SuiteRun {
 public:
  SuiteRun(const TestFlags& flags, Suite suite) : flags_(flags), suite_(std::move(suite)) {}

  ExitStatus run() {
    renderer::Stopwatch watch;
    TestOptions options = flags_.options;
    options.pictures = !flags_.report.empty();
    const auto runTest = [&](size_t index, LazyContext& context) {
      const CrashReport crashReport(suite_.tests[index].name);
      return runGoldenTest(suite_.tests[index], options, context.get());
    };
    TaskSettings settings = flags_.rendering.taskSettings();
    settings.cores = static_cast<int>(flags_.workers);
    runTasks<TestOutcome>({suite_.tests.size(), runTest, std::bind_front(&SuiteRun::add, this)},
                          settings);
    outcome_.seconds = watch.lap() / 1000;
    // An update removes the goldens of frames that are gone.
    std::erase_if(suite_.goldens,
                  [](const std::string& path) { return !std::filesystem::exists(path); });
    outcome_.unusedGoldens = {suite_.goldens.begin(), suite_.goldens.end()};
    print(terminalSummary(outcome_));
    writeReports();
    return status_;
  }

 private:
  void add(size_t index, TaskResult<TestOutcome> result) {
    const TestCase& test = suite_.tests[index];
    TestOutcome outcome = result.error ? brokenOutcome(test.name, *result.error) : result.take();
    if (result.error) markGoldensUsed(test, suite_);
    for (const FrameOutcome& frame : outcome.frames) suite_.goldens.erase(frame.golden);
    if (!outcome.succeeded()) {
      const bool machineFault =
          result.error && (result.error->code == ErrorCode::IoFailed ||
                           result.error->code == ErrorCode::DeviceUnavailable);
      status_ = std::max(status_, machineFault ? ExitStatus::MachineFault : ExitStatus::Different);
      ++failures_;
    }
    print(terminalText(outcome));
    outcome_.tests.push_back(std::move(outcome));
    const size_t done = outcome_.tests.size();
    progress_.show(1.0 * done / suite_.tests.size(),
                   fmt::format("test {}/{}, {} failed", done, suite_.tests.size(), failures_));
  }

  // Goes to standard error if a report takes standard output.
  void print(const std::string& text) {
    if (text.empty()) return;
    progress_.clear();
    const bool taken = flags_.json || flags_.junit == kStandardStream;
    writeFile(taken ? "/dev/stderr" : std::string(kStandardStream), text);
  }

  void writeReports() {
    FileBatch files;
    if (!flags_.junit.empty()) files.write(flags_.junit, junitReport(outcome_));
    if (flags_.json) files.write(std::string(kStandardStream), jsonReport(outcome_));
    if (!flags_.report.empty()) {
      files.write(flags_.report / "report.json", jsonReport(outcome_));
      files.write(flags_.report / "index.html", htmlReport(outcome_));
    }
    files.commit();
    if (flags_.report.empty()) return;
    print(fmt::format("report: {}\n", printable((flags_.report / "index.html").string())));
  }

  const TestFlags& flags_;
  Suite suite_;
  SuiteOutcome outcome_;
  ProgressBar progress_;
  ExitStatus status_ = ExitStatus::Success;
  size_t failures_ = 0;
};

// Each unused golden is left to one shard: that of its test, or the first if it has none.
void keepShare(Suite& suite, const Shard& shard) {
  Suite unclaimed = suite;
  const std::vector<TestCase> all = std::exchange(suite.tests, {});
  for (size_t index = 0; index < all.size(); ++index) {
    markGoldensUsed(all[index], unclaimed);
    if (shard.takesTurn(index)) {
      suite.tests.push_back(all[index]);
    } else {
      markGoldensUsed(all[index], suite);
    }
  }
  if (shard.takesTurn(0)) return;
  for (const std::string& golden : unclaimed.goldens) suite.goldens.erase(golden);
}

ExitStatus runSuite(const TestFlags& flags) {
  if (flags.json && flags.junit == kStandardStream) {
    throw Error(ErrorCode::BadRequest, "--junit - and --json would both write standard output");
  }
  Suite suite = findSuite(flags.paths);
  if (isTestName(flags.junit) || isGoldenName(flags.junit) ||
      std::ranges::any_of(suite.tests, [&](const TestCase& test) {
        return namesSameFile(test.document, flags.junit);
      })) {
    throw Error(ErrorCode::BadRequest,
                fmt::format("--junit would replace the test or golden {}", quote(flags.junit)));
  }
  const size_t found = suite.tests.size();
  filterSuite(suite, flags.filters);
  const bool none = suite.tests.empty();
  keepShare(suite, flags.shard);
  // Even with no tests, so that no report of an earlier run is mistaken for this one's.
  const ExitStatus status = SuiteRun(flags, std::move(suite)).run();
  if (!none) return status;
  logLine(found == 0 ? fmt::format("no tests: nothing under {} is called NAME.test.json",
                                   fmt::join(flags.paths, ", "))
                     : fmt::format("no tests: --filter matches none of the {} found", found));
  return ExitStatus::Different;
}

}  // namespace

Command defineTest(CLI::App& app) {
  app.description("Render each NAME.test.json, and compare it with NAME.golden.png");
  app.footer(
      "A test's own `expect` can allow more than the tolerance flags do, and never less.\n"
      "A golden that an earlier release made from the same inputs need only match at\n"
      "--pixelmatch 0.1, and its test's `expect.stats` then give notes, not failures.\n\n"
      "Examples:\n"
      "  offstage test pictures --update\n"
      "  offstage test pictures --report report --junit junit.xml\n"
      "  offstage test pictures --filter 'buttons/*hover'");
  const auto flags = std::make_shared<TestFlags>();
  app.add_option("DIR", flags->paths, "Folders to search, or documents of any name")
      ->type_name("PATH")
      ->required();
  app.add_flag("--update", flags->options.update, "Write the goldens that are missing or differ");
  app.add_flag("--exact", flags->options.exact,
               "Make no allowance for goldens from an earlier release");
  app.add_option("--filter", flags->filters,
                 "Run the tests whose names hold this; * and ? are wildcards; may be repeated")
      ->type_name("TEXT")
      ->allow_extra_args(false);
  addShardFlag(app, flags->shard);
  app.add_option("--report", flags->report, "Write index.html and report.json here")
      ->type_name("DIR");
  app.add_option("--junit", flags->junit, "Write JUnit XML here")->type_name("FILE");
  app.add_flag("--json", flags->json, "Print the report as JSON");
  addCount(app, "--workers", flags->workers, 1, 1024, "Tests that run at one time");
  addToleranceFlags(app, flags->options.least);
  flags->rendering.addTo(app);
  return [flags] { return runSuite(*flags); };
}

}  // namespace offstage::server
