#pragma once

#include <cstdint>

namespace offstage::renderer {

// Lookups since a cache was made.
struct CacheCounts {
  int64_t hits = 0;
  int64_t misses = 0;
};

}  // namespace offstage::renderer
