#include "server/golden/outcome.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace offstage::server {

void TestOutcome::fail(Problem problem) {
  if (problem.frame) problem.finding.headline.insert(0, fmt::format("frame {}: ", *problem.frame));
  verdict = Verdict::Failed;
  // It is about the whole test, and must not be lost behind the problems of many frames.
  const bool first = problem.kind == Problem::Kind::Frames;
  problems.insert(first ? problems.begin() : problems.end(), std::move(problem));
}

void SuiteOutcome::add(TestOutcome test) {
  // Browsers cannot read a string of much more than twice this.
  constexpr size_t kMostPictureBytes = 200'000'000;
  for (FrameOutcome& frame : test.frames) {
    const auto& [actual, expected, diff] = frame.pictures;
    const size_t bytes = actual.size() + expected.size() + diff.size();
    if (pictureBytes_ + bytes <= kMostPictureBytes) {
      pictureBytes_ += bytes;
    } else {
      std::exchange(frame.pictures, {});  // Assigning alone would keep the memory.
    }
  }
  tests.push_back(std::move(test));
}

size_t SuiteOutcome::count(Verdict verdict) const {
  return std::ranges::count(tests, verdict, &TestOutcome::verdict);
}

bool SuiteOutcome::succeeded() const {
  return problems.empty() && std::ranges::all_of(tests, &TestOutcome::succeeded);
}

}  // namespace offstage::server
