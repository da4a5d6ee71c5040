#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "server/diff/receipt.hpp"
#include "server/golden/documents/budgets.hpp"

// A new release may change edge pixels and draw-call counts. A test whose own inputs are the same
// is then excused, until its golden is renewed.
namespace offstage::server {

// The threshold at which a golden from an earlier release must still match.
constexpr double kUpgradePixelmatch = 0.1;

// Compares the numbers between the dots, so 1.9 is before 1.10. False if either is anything else.
bool isEarlierRelease(std::string_view release, std::string_view other);

// Whether an earlier release made the golden, from the same document, assets and fonts.
bool isUpgrade(const Receipt& golden, const Receipt& now);

// Gathers what an upgrade excused in the frames of one test, so that each kind is said once.
class UpgradeNotes {
 public:
  void addPicture(const std::string& release, int64_t differentPixels, int maxDelta);
  // `frame` is absent for a document without `frames`.
  void addBudget(const std::string& release, const MissedBudget& budget,
                 std::optional<size_t> frame);

  // `ownGoldens` is false for a test that names another's golden.
  std::vector<std::string> lines(bool ownGoldens) const;

 private:
  struct ExcusedBudget {
    MissedBudget first;
    std::optional<size_t> firstFrame;
    size_t laterFrames = 0;
  };

  std::set<std::string> releases_;
  size_t pictures_ = 0;
  int64_t mostPixels_ = 0;
  int maxDelta_ = 0;
  std::vector<ExcusedBudget> budgets_;
};

}  // namespace offstage::server
