#pragma once

#include <cstdint>
#include <vector>

#include "protocol/model/emitter.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// The rate of the main loop of cocos2d-x, which comments here call the engine. Times count its
// steps.
constexpr double kStepsPerSecond = 60;

// A time that misses a whole step only by rounding is on it.
double stepsIn(double seconds);

struct Birth {
  double step = 0;      // A whole number: the start of the step that emits it.
  double life = 0;      // Above 0.
  uint64_t number = 0;  // Picks its random values.
};

// The particles that are alive at `now`, oldest first. The cost has a bound that depends on the
// emitter and not on the time.
std::vector<Birth> birthsAliveAt(const protocol::Emitter& emitter, int seed, double now,
                                 WorkMeter& work);

}  // namespace offstage::renderer
