#include "protocol/fields/read_context.hpp"

#include <fmt/core.h>

#include "protocol/json/values.hpp"

namespace offstage::protocol {

void ReadContext::addNodes(const Json& where, size_t count) {
  nodes_ += static_cast<int64_t>(count);
  if (nodes_ <= limits_.maxNodes) return;
  failLimit(
      where, Limit::Nodes,
      fmt::format("The document has at least {} nodes and operations; the limit is {} (<limit>)",
                  nodes_, limits_.maxNodes));
}

void ReadContext::addValues(const Json& where, size_t count) {
  values_ += static_cast<int64_t>(count);
  if (values_ <= limits_.maxValues()) return;
  failLimit(where, Limit::Nodes,
            fmt::format("The document's paths and spans hold at least {} values; the limit is {} "
                        "(raise <limit>)",
                        values_, limits_.maxValues()));
}

void ReadContext::addKeyChecks(const Json& where, size_t count) {
  const int64_t most = 4 * limits_.maxValues();
  keyChecks_ += static_cast<int64_t>(count);
  if (keyChecks_ <= most) return;
  failLimit(
      where, Limit::Nodes,
      fmt::format("Checking the keys of the animations would read more than {} values; animate "
                  "smaller nodes, or raise <limit>",
                  most));
}

void ReadContext::descend(const Json& where) {
  if (++depth_ <= limits_.maxDepth) return;
  failLimit(
      where, Limit::Depth,
      fmt::format("Nodes, lists and open pushes are nested {} deep; the limit is {} (<limit>)",
                  depth_, limits_.maxDepth));
}

}  // namespace offstage::protocol
