#include "server/golden/documents/budgets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace offstage::server {

std::vector<MissedBudget> missedBudgets(const Stats& stats,
                                        const std::vector<protocol::StatBudget>& budgets) {
  if (budgets.empty()) return {};
  using Counts = nlohmann::ordered_json;
  const Counts counts = Counts::parse(toJson(stats));
  std::vector<MissedBudget> missed;
  for (const auto& [path, min, max] : budgets) {
    const double count = counts.value(Counts::json_pointer(path), 0.0);
    if (count >= min && count <= max) continue;
    const std::string_view bound = count < min ? "at least" : "at most";
    missed.push_back({path, fmt::format("{} is {}; the budget is {} {}", path.substr(1), count,
                                        bound, std::clamp(count, min, max))});
  }
  return missed;
}

}  // namespace offstage::server
