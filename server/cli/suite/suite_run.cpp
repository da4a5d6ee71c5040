#include "server/cli/suite/suite_run.hpp"

#include <fmt/core.h>

#include <functional>

#include "renderer/support/stopwatch.hpp"
#include "server/base/log.hpp"
#include "server/cli/terminal/crash_report.hpp"
#include "server/golden/reports.hpp"

namespace offstage::server {

ExitStatus SuiteRun::run(const TaskSettings& settings) {
  renderer::Stopwatch watch;
  const std::vector<std::string>& names = suite_.contents().own;
  const auto runTest = [&](size_t index, LazyContext& context) {
    const CrashReport crashReport(names[index]);
    return suite_.run(index, context);
  };
  runTasks<TestOutcome>({names.size(), runTest, std::bind_front(&SuiteRun::add, this)}, settings);
  outcome_.seconds = watch.lap() / 1000;
  outcome_.unusedGoldens = suite_.unusedFiles();
  print(terminalSummary(outcome_));
  if (const std::string line = suite_.closingLine(); !line.empty()) print(printable(line) + '\n');
  reports_.write(outcome_);
  if (machineFault_) return ExitStatus::MachineFault;
  return outcome_.succeeded() ? ExitStatus::Success : ExitStatus::Different;
}

TestOutcome SuiteRun::settled(size_t index, TaskResult<TestOutcome> result) {
  try {
    TestOutcome outcome = result.take();
    suite_.settle(index, outcome);
    return outcome;
  } catch (const Error& error) {
    if (error.code == ErrorCode::IoFailed || error.code == ErrorCode::DeviceUnavailable) {
      machineFault_ = true;
    }
    TestOutcome broken{.verdict = Verdict::Broken,
                       .problems = {{Problem::Kind::Error, {toLine(error)}}}};
    suite_.settle(index, broken);
    return broken;
  }
}

void SuiteRun::add(size_t index, TaskResult<TestOutcome> result) {
  const std::vector<std::string>& names = suite_.contents().own;
  TestOutcome outcome = settled(index, std::move(result));
  outcome.name = names[index];
  outcome.paths = suite_.pathsOf(index);
  if (!outcome.frames.empty()) outcome.paths.expected = outcome.frames.front().golden;
  if (!outcome.succeeded()) ++failures_;
  print(terminalText(outcome));
  outcome_.add(std::move(outcome));
  const size_t done = outcome_.tests.size();
  progress_.show(1.0 * done / names.size(),
                 fmt::format("test {}/{}, {} failed", done, names.size(), failures_));
}

void SuiteRun::print(const std::string& text) {
  if (text.empty()) return;
  progress_.clear();
  reports_.print(text);
}

}  // namespace offstage::server
