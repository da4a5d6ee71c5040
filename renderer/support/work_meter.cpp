#include "renderer/support/work_meter.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"

namespace offstage::renderer {

void WorkMeter::expectRepeats(int times) const {
  const double units = usedOnce_ + repeatedWork() * times;
  if (units > limit_) refuse(units, fmt::format("planning {} frames", times));
}

void WorkMeter::refuse(double units, std::string_view activity) const {
  throw limitError(
      Limit::Work,
      fmt::format(
          "the estimated work reached {:.3g} pixels while {}; the limit is {:.0f} (<limit>)", units,
          activity, limit_));
}

}  // namespace offstage::renderer
