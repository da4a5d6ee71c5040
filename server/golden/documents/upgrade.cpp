#include "server/golden/documents/upgrade.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/base/text_values.hpp"

namespace offstage::server {
namespace {

// Zeros at the end are left out, so that 1.1 equals 1.1.0.
std::optional<std::vector<uint32_t>> numbersOfRelease(std::string_view release) {
  std::vector<uint32_t> numbers;
  for (size_t start = 0; start <= release.size();) {
    const size_t end = std::min(release.find('.', start), release.size());
    const auto number = parseNumber<uint32_t>(release.substr(start, end - start), 0, UINT32_MAX);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
    start = end + 1;
  }
  while (!numbers.empty() && numbers.back() == 0) numbers.pop_back();
  return numbers;
}

}  // namespace

bool isEarlierRelease(std::string_view release, std::string_view other) {
  const auto first = numbersOfRelease(release);
  const auto second = numbersOfRelease(other);
  return first && second && *first < *second;
}

bool isUpgrade(const Receipt& golden, const Receipt& now) {
  return haveSameInputs(golden, now) && isEarlierRelease(golden.release, now.release);
}

void UpgradeNotes::addPicture(const std::string& release, int64_t differentPixels, int maxDelta) {
  releases_.insert(release);
  ++pictures_;
  mostPixels_ = std::max(mostPixels_, differentPixels);
  maxDelta_ = std::max(maxDelta_, maxDelta);
}

void UpgradeNotes::addBudget(const std::string& release, const MissedBudget& budget,
                             std::optional<size_t> frame) {
  releases_.insert(release);
  const auto known = std::ranges::find_if(
      budgets_, [&](const ExcusedBudget& excused) { return excused.first.path == budget.path; });
  if (known == budgets_.end()) {
    budgets_.push_back({budget, frame});
  } else {
    ++known->laterFrames;
  }
}

std::vector<std::string> UpgradeNotes::lines(bool ownGoldens) const {
  if (releases_.empty()) return {};
  std::vector<std::string> lines;
  if (pictures_ > 0) {
    lines.push_back(
        fmt::format("{} only at --pixelmatch {}: {}{} changed, by up to {}",
                    pictures_ == 1 ? "the picture matches" : countOf(pictures_, "frame") + " match",
                    kUpgradePixelmatch, pictures_ == 1 ? "" : "at most ",
                    countOf(mostPixels_, "pixel"), maxDelta_));
  }
  for (const auto& [budget, firstFrame, laterFrames] : budgets_) {
    const std::string others = laterFrames > 0 ? fmt::format(" and {} more", laterFrames) : "";
    lines.push_back((firstFrame ? fmt::format("frame {}{}: ", *firstFrame, others) : "") +
                    budget.message);
  }
  lines.push_back(fmt::format("allowed, as the golden is from release {}; --update {}renews it{}",
                              fmt::join(releases_, " or "), ownGoldens ? "" : "of its own test ",
                              budgets_.empty() ? "" : ", and then a missed budget fails"));
  return lines;
}

}  // namespace offstage::server
