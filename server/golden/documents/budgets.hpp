#pragma once

#include <string>
#include <vector>

#include "protocol/base/stats.hpp"
#include "protocol/model/expectation.hpp"

namespace offstage::server {

struct MissedBudget {
  std::string path;  // As in StatBudget.
  std::string message;
};

// The budgets of `expect.stats` that a frame's counts are outside of.
std::vector<MissedBudget> missedBudgets(const Stats& stats,
                                        const std::vector<protocol::StatBudget>& budgets);

}  // namespace offstage::server
