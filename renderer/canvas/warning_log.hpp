#pragma once

#include <vector>

#include "protocol/base/error.hpp"
#include "protocol/json/json.hpp"

namespace offstage::renderer {

// The first warnings of a frame. More would only bury them.
class WarningLog {
 public:
  void add(WarningCode code, std::string detail, const protocol::Json* where) {
    if (warnings_.size() == kMostWarnings) return;
    warnings_.push_back({code, std::move(detail), where != nullptr ? where->pointer() : ""});
  }

  std::vector<Warning> take() { return std::move(warnings_); }

 private:
  static constexpr size_t kMostWarnings = 1000;

  std::vector<Warning> warnings_;
};

// Runs `action`, and gives an Error that has no pointer that of `where`, or of its member `key`.
template <typename Action>
decltype(auto) blame(const protocol::Json* where, std::string_view key, Action&& action) {
  try {
    return action();
  } catch (Error& error) {
    if (error.pointer.empty() && where != nullptr) {
      const protocol::Json* member = where->find(key);
      error.pointer = (member != nullptr ? member : where)->pointer();
    }
    throw;
  }
}

}  // namespace offstage::renderer
