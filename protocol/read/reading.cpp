#include "protocol/read/reading.hpp"

#include <fmt/core.h>

namespace offstage::protocol {

void ReadBudget::addNodes(const Json& where, size_t count) {
  nodes_ += static_cast<int64_t>(count);
  if (nodes_ <= limits_.maxNodes) return;
  failAt(where, ErrorCode::LimitExceeded,
         fmt::format(
             "The document has at least {} nodes and operations; the limit is {} (--max-nodes)",
             nodes_, limits_.maxNodes));
}

void ReadBudget::addValues(const Json& where, size_t count) {
  values_ += static_cast<int64_t>(count);
  if (values_ <= limits_.maxValues()) return;
  failAt(where, ErrorCode::LimitExceeded,
         fmt::format("The document's paths and spans hold at least {} values; the limit is {} "
                     "(raise --max-nodes)",
                     values_, limits_.maxValues()));
}

void ReadBudget::addKeyChecks(const Json& where, size_t count) {
  const int64_t most = 4 * limits_.maxValues();
  keyChecks_ += static_cast<int64_t>(count);
  if (keyChecks_ <= most) return;
  failAt(where, ErrorCode::LimitExceeded,
         fmt::format("Checking the keys of the animations would read more than {} values; animate "
                     "smaller nodes, or raise --max-nodes",
                     most));
}

void ReadBudget::descend(const Json& where) {
  if (++depth_ <= limits_.maxDepth) return;
  failAt(
      where, ErrorCode::LimitExceeded,
      fmt::format("Nodes, lists and open pushes are nested {} deep; the limit is {} (--max-depth)",
                  depth_, limits_.maxDepth));
}

}  // namespace offstage::protocol
