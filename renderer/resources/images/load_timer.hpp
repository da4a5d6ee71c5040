#pragma once

#include "renderer/support/stopwatch.hpp"

namespace offstage::renderer {

// Adds the time for which it lives to a count of milliseconds.
class LoadTimer {
 public:
  explicit LoadTimer(double& ms) : ms_(ms) {}
  LoadTimer(const LoadTimer&) = delete;
  ~LoadTimer() { ms_ += stopwatch_.lap(); }

 private:
  double& ms_;
  Stopwatch stopwatch_;
};

}  // namespace offstage::renderer
