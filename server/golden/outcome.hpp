#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/base/error.hpp"
#include "protocol/base/stats.hpp"
#include "server/diff/finding.hpp"

namespace offstage::server {

// In the order of the report. Broken: the test could not be run.
enum class Verdict { Failed, Broken, Updated, Passed };

std::string_view nameOf(Verdict verdict);

// PNG files for the HTML report. Those that it does not show are empty.
struct FramePictures {
  std::string actual;
  std::string expected;
  std::string diff;
};

struct FrameOutcome {
  Stats stats;
  std::string diffJson;  // Empty if the frame was not compared.
  std::string golden;    // Its path, if the test uses goldens.
  FramePictures pictures;
};

struct TestOutcome {
  bool succeeded() const { return verdict == Verdict::Passed || verdict == Verdict::Updated; }

  std::string name;
  Verdict verdict = Verdict::Passed;
  double seconds = 0;
  std::vector<Finding> problems;
  std::vector<std::string> notes;  // Warnings, what an upgrade excused, and files that changed.
  std::vector<FrameOutcome> frames;
};

TestOutcome brokenOutcome(std::string name, const Error& error);

struct SuiteOutcome {
  size_t count(Verdict verdict) const;

  std::vector<TestOutcome> tests;  // By name.
  std::vector<std::string> unusedGoldens;
  double seconds = 0;
};

}  // namespace offstage::server
