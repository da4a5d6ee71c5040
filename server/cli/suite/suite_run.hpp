#pragma once

#include "server/cli/suite/report_files.hpp"
#include "server/cli/terminal/progress_bar.hpp"
#include "server/golden/suite.hpp"

namespace offstage::server {

// Runs a suite on all cores, shows each test as it ends, and writes the reports.
class SuiteRun {
 public:
  // `outcome` has what is known of the run beforehand.
  SuiteRun(Suite& suite, const ReportFiles& reports, SuiteOutcome outcome)
      : suite_(suite), reports_(reports), outcome_(std::move(outcome)) {}

  ExitStatus run(const TaskSettings& settings);

 private:
  TestOutcome settled(size_t index, TaskResult<TestOutcome> result);
  void add(size_t index, TaskResult<TestOutcome> result);
  void print(const std::string& text);

  Suite& suite_;
  const ReportFiles& reports_;
  SuiteOutcome outcome_;
  ProgressBar progress_;
  bool machineFault_ = false;
  size_t failures_ = 0;
};

}  // namespace offstage::server
