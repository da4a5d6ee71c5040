#pragma once

#include <array>

#include "protocol/base/stats.hpp"
#include "renderer/support/cache_counts.hpp"

namespace offstage::server {

struct Stage {
  const char* name;
  double StageTimes::*ms;
};

constexpr std::array<Stage, 8> kStages{{{"parse", &StageTimes::parse},
                                        {"assets", &StageTimes::assets},
                                        {"visit", &StageTimes::visit},
                                        {"sort", &StageTimes::sort},
                                        {"batch", &StageTimes::batch},
                                        {"draw", &StageTimes::draw},
                                        {"readback", &StageTimes::readback},
                                        {"encode", &StageTimes::encode}}};

constexpr std::array kCacheNames{"files", "images", "sprites", "masks"};

// What a context has done since it was made.
struct Usage {
  StageTimes ms;
  std::array<renderer::CacheCounts, kCacheNames.size()> caches{};
  double otherMs = 0;  // What a worker's jobs took outside the stages.
};

}  // namespace offstage::server
