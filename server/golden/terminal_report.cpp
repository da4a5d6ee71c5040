#include <fmt/core.h>

#include "server/base/log.hpp"
#include "server/base/text_values.hpp"
#include "server/golden/reports.hpp"

namespace offstage::server {

std::string terminalText(const TestOutcome& test) {
  constexpr size_t kMostShown = 3;
  constexpr std::string_view kMargin = "         ";
  if (test.verdict == Verdict::Passed && test.notes.empty()) return {};
  constexpr std::array kLabels{"FAILED", "BROKEN", "updated", "passed"};
  std::string text = fmt::format("{:{}}{}\n", kLabels.at(static_cast<size_t>(test.verdict)),
                                 kMargin.size(), printable(test.name));
  const size_t shown = std::min(test.problems.size(), kMostShown);
  for (size_t i = 0; i < shown; ++i) text += terminalText(test.problems[i].finding, kMargin);
  if (shown < test.problems.size()) {
    text +=
        fmt::format("{}and {}\n", kMargin, countOf(test.problems.size() - shown, "more problem"));
  }
  for (const std::string& note : test.notes) text += terminalText(Finding{note}, kMargin);
  return text;
}

std::string terminalSummary(const SuiteOutcome& suite) {
  std::string text;
  for (const std::string& golden : suite.unusedGoldens) {
    text += fmt::format("unused   {}\n", printable(golden));
  }
  for (const std::string& problem : suite.problems) {
    text += fmt::format("FAILED   {}\n", printable(problem));
  }
  return text + totalsOf(suite) + '\n';
}

std::string totalsOf(const SuiteOutcome& suite) {
  std::string text = fmt::format("{} in {:.2f} s: {} passed", countOf(suite.tests.size(), "test"),
                                 suite.seconds, suite.count(Verdict::Passed));
  for (const Verdict verdict : {Verdict::Updated, Verdict::Failed, Verdict::Broken}) {
    if (const size_t count = suite.count(verdict))
      text += fmt::format(", {} {}", count, nameOf(verdict));
  }
  if (!suite.unusedGoldens.empty())
    text += "; " + countOf(suite.unusedGoldens.size(), "unused golden");
  return text;
}

}  // namespace offstage::server
