#pragma once

#include <string>
#include <vector>

#include "protocol/fields/table.hpp"
#include "protocol/model/expectation.hpp"

// The `stats` of a document's `expect`.
namespace offstage::protocol {

struct BudgetList {
  std::string group;  // The pointer, in the stats, of the object whose counts are being read.
  std::vector<StatBudget> budgets;
};

extern const Table<BudgetList> kStatBudgetFields;

std::vector<StatBudget> readBudgets(const Json& value, ReadContext& context);

inline constexpr KindOf<readBudgets> kBudgets{{
    .name = "budgets",
    .description = "Limits on the stats of every frame.",
    .table = &kStatBudgetFields,
}};

}  // namespace offstage::protocol
