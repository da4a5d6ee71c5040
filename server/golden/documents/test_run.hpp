#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/model/document.hpp"
#include "renderer/support/new_warnings.hpp"
#include "server/diff/diff.hpp"
#include "server/golden/documents/test_files.hpp"
#include "server/golden/documents/upgrade.hpp"
#include "server/golden/outcome.hpp"
#include "server/golden/test_options.hpp"

namespace offstage::server {

// One test while it runs: what its checks share, and the outcome that they add to. For each frame,
// call startFrame(), check its picture, and call checkBudgets().
class TestRun {
 public:
  TestRun(const TestCase& testCase, const protocol::Document& tested, const TestOptions& chosen,
          const Limits& ceilings);

  void startFrame(const renderer::RenderedFrame& rendered);
  size_t frameCount() const { return outcome_.frames.size(); }
  // The current frame's. Absent for a document without `frames`.
  std::optional<size_t> frameNumber() const;
  FrameOutcome& frame() { return outcome_.frames.back(); }

  // Within the test's tolerances. The result goes into the frame's outcome.
  Diff compare(const DiffInput& expected, const DiffInput& actual);

  // Whether an earlier release made a golden from this frame's inputs, and --exact is off.
  bool mayExcuse(const std::optional<Receipt>& golden, const DiffInput& actual) const;
  // For a golden that mayExcuse(). If it matches at kUpgradePixelmatch, `difference` and the
  // frame's missed budgets become notes, and the result is true.
  bool excuse(const DiffInput& golden, const std::string& release, const DiffInput& actual,
              const Diff& difference);

  bool missesBudget() const { return !missedBudgets_.empty(); }
  void checkBudgets();

  void failFrame(Problem problem);
  void fail(Problem problem) { outcome_.fail(std::move(problem)); }
  // Says which goldens were written or removed.
  void noteUpdate(std::string note);

  // Each does nothing unless there is a report, with room for another frame of this test.
  void keepPictures(const DiffInput& actual);
  void keepPictures(const DiffInput& actual, const DiffInput& expected, const Diff& difference);
  void dropFirstPictures() { outcome_.frames.front().pictures = {}; }

  TestOutcome finish();

  const TestCase& test;
  const protocol::Document& document;
  const TestOptions& options;
  const Limits& limits;

 private:
  Diff compareWithin(const protocol::Tolerances& tolerances, const DiffInput& expected,
                     const DiffInput& actual) const;
  bool takeRoomForPictures();

  protocol::Tolerances tolerances_;
  TestOutcome outcome_;
  std::vector<MissedBudget> missedBudgets_;  // By the current frame.
  UpgradeNotes upgradeNotes_;
  int picturedFrames_ = 0;
  bool picturedExcusedFrame_ = false;
  renderer::NewWarnings newWarnings_;
};

}  // namespace offstage::server
