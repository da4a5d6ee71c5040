#pragma once

#include <string>

#include "protocol/base/stats.hpp"
#include "tests/namespaces.hpp"

namespace offstage {

// The stats that depend on the document alone, as JSON.
inline std::string countsOf(Stats stats) {
  stats.device = {};
  stats.reusedPixels = 0;
  stats.ms = {};
  return toJson(stats);
}

inline int64_t breaksFor(const Stats& stats, BatchBreak reason) {
  return stats.batchBreaks[static_cast<size_t>(reason)];
}

}  // namespace offstage
