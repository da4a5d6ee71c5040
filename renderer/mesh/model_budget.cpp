#include "renderer/mesh/model_budget.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"

namespace offstage::renderer {

void ModelBudget::expectRoom(double bytes) const {
  if (const double needed = kept_ + whileReading_ + bytes; needed > mostBytes_) {
    throw limitError(Limit::TextureBytes,
                     fmt::format("it needs at least {:.0f} bytes; the limit is {:.0f} (<limit>)",
                                 needed, mostBytes_));
  }
}

void ModelBudget::chargeWork(double units) {
  meter_.charge(units, activity_);
  work_ += units;
}

void ModelBudget::chargeTemporary(double bytes) {
  expectRoom(bytes);
  chargeWork(bytes);
}

void ModelBudget::chargeWhileReading(double bytes) {
  chargeTemporary(bytes);
  whileReading_ += bytes;
}

void ModelBudget::chargeKept(double bytes) {
  chargeTemporary(bytes);
  kept_ += bytes;
}

}  // namespace offstage::renderer
