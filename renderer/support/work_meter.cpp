#include "renderer/support/work_meter.hpp"

#include <fmt/core.h>

#include "protocol/error.hpp"

namespace offstage {

void WorkMeter::refuse(std::string_view activity) const {
  throw Error(ErrorCode::LimitExceeded,
              fmt::format("the estimated work reached {:.3g} pixels while {}; the limit is {:.0f} "
                          "(--max-work)",
                          used_, activity, limit_));
}

}  // namespace offstage
