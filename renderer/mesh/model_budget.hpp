#pragma once

#include "protocol/base/limits.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

constexpr std::string_view kReadingModel = "reading a model";

// Refuses a model before its memory is allocated. A byte that is filled costs one unit of work.
// It knows nothing of the render, so a model always costs the same, and a cache can store that.
class ModelBudget {
 public:
  explicit ModelBudget(const Limits& limits, std::string_view activity = kReadingModel)
      : mostBytes_(static_cast<double>(limits.maxTextureBytes)),
        meter_(limits.maxWork),
        activity_(activity) {}

  // For memory that is soon freed.
  void chargeTemporary(double bytes);
  // For memory that is freed when the whole model has been read.
  void chargeWhileReading(double bytes);
  // For memory that the model keeps.
  void chargeKept(double bytes);
  // The two halves of chargeTemporary().
  void expectRoom(double bytes) const;
  void chargeWork(double units);

  double work() const { return work_; }
  size_t keptBytes() const { return static_cast<size_t>(kept_); }

 private:
  double mostBytes_;
  WorkMeter meter_;
  std::string_view activity_;
  double work_ = 0;
  double kept_ = 0;
  double whileReading_ = 0;
};

}  // namespace offstage::renderer
