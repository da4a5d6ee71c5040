#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/diff/diff.hpp"
#include "server/handlers/job.hpp"

namespace offstage::server {

// In the order of the report. Broken: the test could not be run.
enum class Verdict { Failed, Broken, Updated, Passed };

std::string_view nameOf(Verdict verdict);

struct FrameOutcome {
  std::string stats;     // JSON.
  std::string diff;      // JSON, if the frame was compared.
  std::string golden;    // Its path, if the test uses goldens.
  NamedValues pictures;  // PNG files called expected, actual and diff, for the HTML report.
};

struct TestOutcome {
  bool succeeded() const { return verdict == Verdict::Passed || verdict == Verdict::Updated; }

  std::string name;
  Verdict verdict = Verdict::Passed;
  double seconds = 0;
  std::vector<Finding> problems;
  std::vector<std::string> notes;  // Warnings, and goldens that were written.
  std::vector<FrameOutcome> frames;
};

TestOutcome brokenOutcome(std::string name, const Error& error);

// How an outcome travels between processes.
NamedValues toParts(TestOutcome outcome);
TestOutcome toOutcome(NamedValues parts);

struct SuiteOutcome {
  size_t count(Verdict verdict) const;

  std::vector<TestOutcome> tests;  // By name.
  std::vector<std::string> unusedGoldens;
  double seconds = 0;
};

}  // namespace offstage::server
