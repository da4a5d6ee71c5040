#include "renderer/support/work_meter.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"

namespace offstage::renderer {
namespace {

Error tooMuchWork(Limit which, double limit, double units, std::string_view activity) {
  return limitError(
      which, fmt::format(
                 "the estimated work reached {:.3g} pixels while {}; the limit is {:.0f} (<limit>)",
                 units, activity, limit));
}

}  // namespace

void WorkMeter::expectRepeats(int times) const {
  const double units = usedOnce_ + repeatedWork() * times;
  if (units > totalLimit_) refuseTotal(units, fmt::format("planning {} frames", times));
  if (units > quickWork_) throw NotQuick();
}

void WorkMeter::refuse(double units, std::string_view activity) const {
  if (limit_ == totalLimit_) refuseTotal(units, activity);
  const double beforeFrame = limit_ - frameLimit_;
  throw tooMuchWork(Limit::Work, frameLimit_, units - beforeFrame, activity);
}

void WorkMeter::refuseTotal(double units, std::string_view activity) const {
  // Equal limits come from one setting.
  const Limit which = totalLimit_ == frameLimit_ ? Limit::Work : Limit::TotalWork;
  throw tooMuchWork(which, totalLimit_, units, activity);
}

}  // namespace offstage::renderer
