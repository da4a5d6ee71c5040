#pragma once

#include <vector>

#include "protocol/base/error.hpp"
#include "protocol/base/place.hpp"

namespace offstage::renderer {

// The first warnings of a frame. More would only bury them.
class WarningLog {
 public:
  void add(WarningCode code, std::string detail, Place place) {
    if (warnings_.size() == kMostWarnings) return;
    warnings_.push_back({code, std::move(detail), place.pointer()});
  }

  void add(Warning warning, Place place) { add(warning.code, std::move(warning.detail), place); }

  std::vector<Warning> take() { return std::move(warnings_); }

 private:
  static constexpr size_t kMostWarnings = 1000;

  std::vector<Warning> warnings_;
};

}  // namespace offstage::renderer
