#include "renderer/mesh/model_budget.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"

namespace offstage::renderer {

void ModelBudget::chargeTemporary(double bytes) {
  if (kept_ + bytes > mostBytes_) {
    throw limitError(Limit::TextureBytes,
                     fmt::format("it needs at least {:.0f} bytes; the limit is {:.0f} (<limit>)",
                                 kept_ + bytes, mostBytes_));
  }
  meter_.charge(bytes, kReadingModel);
  work_ += bytes;
}

void ModelBudget::chargeKept(double bytes) {
  chargeTemporary(bytes);
  kept_ += bytes;
}

}  // namespace offstage::renderer
