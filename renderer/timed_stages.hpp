#pragma once

#include <array>

#include "protocol/base/stats.hpp"

namespace offstage::renderer {

struct TimedStage {
  const char* name;
  double StageTimes::* ms;
};

// Every member of StageTimes but the total.
constexpr std::array<TimedStage, 8> kTimedStages{{{"parse", &StageTimes::parse},
                                                  {"assets", &StageTimes::assets},
                                                  {"visit", &StageTimes::visit},
                                                  {"sort", &StageTimes::sort},
                                                  {"batch", &StageTimes::batch},
                                                  {"draw", &StageTimes::draw},
                                                  {"readback", &StageTimes::readback},
                                                  {"encode", &StageTimes::encode}}};

static_assert(sizeof(StageTimes) == (kTimedStages.size() + 1) * sizeof(double),
              "Every stage needs a row");

inline void addStageTimes(StageTimes& sum, const StageTimes& more) {
  for (const TimedStage& stage : kTimedStages) sum.*stage.ms += more.*stage.ms;
}

}  // namespace offstage::renderer
