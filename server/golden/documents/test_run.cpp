#include "server/golden/documents/test_run.hpp"

#include <algorithm>
#include <utility>

#include "server/base/log.hpp"
#include "server/diff/diff_text.hpp"
#include "server/diff/tolerances.hpp"
#include "server/golden/outcome_parts.hpp"

namespace offstage::server {

TestRun::TestRun(const TestCase& testCase, const protocol::Document& tested,
                 const TestOptions& chosen, const Limits& ceilings)
    : test(testCase),
      document(tested),
      options(chosen),
      limits(ceilings),
      // The flags are meant to make tests pass, and more tolerance makes it harder to differ.
      tolerances_(tested.expect.mustDiffer ? tested.expect.tolerances
                                           : widened(tested.expect.tolerances, chosen.least)) {}

void TestRun::startFrame(const renderer::RenderedFrame& rendered) {
  outcome_.frames.push_back({toJson(rendered.stats)});
  missedBudgets_ = missedBudgets(rendered.stats, document.expect.stats);
  for (const Warning& warning : newWarnings_.among(rendered.warnings)) {
    outcome_.notes.push_back(toLine(warning));
  }
}

std::optional<size_t> TestRun::frameNumber() const {
  return document.frames ? std::optional(frameCount() - 1) : std::nullopt;
}

Diff TestRun::compareWithin(const protocol::Tolerances& tolerances, const DiffInput& expected,
                            const DiffInput& actual) const {
  Diff difference = diffPictures(expected, actual, tolerances, limits);
  difference.firstFrameOnly = false;  // A test goes on to compare the others.
  return difference;
}

Diff TestRun::compare(const DiffInput& expected, const DiffInput& actual) {
  Diff difference = compareWithin(tolerances_, expected, actual);
  frame().diffJson = toJson(difference);
  return difference;
}

bool TestRun::mayExcuse(const std::optional<Receipt>& golden, const DiffInput& actual) const {
  return !options.exact && golden && actual.receipt && isUpgrade(*golden, *actual.receipt);
}

bool TestRun::excuse(const DiffInput& golden, const std::string& release, const DiffInput& actual,
                     const Diff& difference) {
  if (const renderer::Comparison& strict = difference.comparison; !strict.match) {
    const Diff lenient =
        compareWithin(widened(tolerances_, {.pixelmatch = kUpgradePixelmatch}), golden, actual);
    if (!lenient.comparison.match) return false;
    upgradeNotes_.addPicture(release, strict.differentPixels, strict.maxDelta);
    frame().diffJson = toJson(lenient);
    // One frame shows what kind of change it is, and leaves the room to those that fail.
    if (options.pictures && !std::exchange(picturedExcusedFrame_, true)) {
      frame().pictures = picturesOf(actual, golden, lenient);
    }
  }
  for (const MissedBudget& budget : std::exchange(missedBudgets_, {})) {
    upgradeNotes_.addBudget(release, budget, frameNumber());
  }
  return true;
}

void TestRun::checkBudgets() {
  for (const MissedBudget& budget : missedBudgets_)
    failFrame({Problem::Kind::Budget, {budget.message}});
}

void TestRun::failFrame(Problem problem) {
  problem.frame = frameNumber();
  outcome_.fail(std::move(problem));
}

void TestRun::noteUpdate(std::string note) {
  outcome_.verdict = Verdict::Updated;
  outcome_.notes.push_back(std::move(note));
}

bool TestRun::takeRoomForPictures() {
  return options.pictures && ++picturedFrames_ <= kMostPicturedFrames;
}

void TestRun::keepPictures(const DiffInput& actual) {
  if (takeRoomForPictures()) frame().pictures = {pictureOf(actual)};
}

void TestRun::keepPictures(const DiffInput& actual, const DiffInput& expected,
                           const Diff& difference) {
  if (takeRoomForPictures()) frame().pictures = picturesOf(actual, expected, difference);
}

TestOutcome TestRun::finish() {
  for (std::string& line : upgradeNotes_.lines(!document.expect.peer)) {
    outcome_.notes.push_back(std::move(line));
  }
  if (!outcome_.problems.empty()) outcome_.verdict = Verdict::Failed;
  if (!document.expect.peer && std::ranges::any_of(outcome_.problems, &Problem::updateMends)) {
    outcome_.accept = 0;
  }
  return std::move(outcome_);
}

}  // namespace offstage::server
