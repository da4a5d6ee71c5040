#pragma once

#include <array>

#include "protocol/base/stats.hpp"
#include "renderer/support/cache_counts.hpp"
#include "renderer/timed_stages.hpp"

namespace offstage::server {

constexpr std::array kCacheNames{"files", "images", "sprites", "masks"};

// What a worker has done since it was made.
struct Usage {
  void add(const Usage& more) {
    renderer::addStageTimes(ms, more.ms);
    otherMs += more.otherMs;
    for (size_t i = 0; i < caches.size(); ++i) {
      caches[i].hits += more.caches[i].hits;
      caches[i].misses += more.caches[i].misses;
    }
  }

  StageTimes ms;
  std::array<renderer::CacheCounts, kCacheNames.size()> caches{};
  double otherMs = 0;  // What a worker's jobs took outside the stages.
};

}  // namespace offstage::server
