#pragma once

#include <array>

#include "protocol/base/stats.hpp"
#include "renderer/support/cache_counts.hpp"

namespace offstage::server {

constexpr std::array kCacheNames{"files", "images", "sprites", "masks"};

// What a worker has done since it was made.
struct Usage {
  StageTimes ms;
  std::array<renderer::CacheCounts, kCacheNames.size()> caches{};
  double otherMs = 0;  // What a worker's jobs took outside the stages.
};

}  // namespace offstage::server
