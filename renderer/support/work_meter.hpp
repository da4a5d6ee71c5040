#pragma once

#include <cstdint>
#include <string_view>

namespace offstage {

// Refuses work before it is done. One unit is the cost of shading one plain pixel, about 5 ns.
// Callers charge whether or not a cache will answer, so a refusal never depends on history.
class WorkMeter {
 public:
  explicit WorkMeter(int64_t limit) : limit_(static_cast<double>(limit)) {}

  // `activity` completes "while ...", as in "blurring".
  void charge(double units, std::string_view activity) {
    used_ += units;
    if (!(used_ <= limit_)) refuse(activity);
  }

 private:
  [[noreturn]] void refuse(std::string_view activity) const;

  double limit_;
  double used_ = 0;
};

}  // namespace offstage
