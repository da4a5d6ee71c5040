#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string_view>

#include "renderer/support/digest_index.hpp"

namespace offstage::renderer {

// Thrown in place of work that is allowed, but is more than the caller wants done now. It is no
// Error, so nothing on its way out takes it for a fault of the document.
struct NotQuick {};

// Refuses work before it is done. One unit is the cost of shading one plain pixel, about 5 ns.
// Callers charge whether or not a cache will answer, so a refusal never depends on history.
class WorkMeter {
 public:
  explicit WorkMeter(int64_t limit) : WorkMeter(limit, limit) {}
  // Throws NotQuick past `quickWork`.
  WorkMeter(int64_t inFrame, int64_t inTotal,
            double quickWork = std::numeric_limits<double>::infinity())
      : frameLimit_(static_cast<double>(inFrame)),
        totalLimit_(static_cast<double>(inTotal)),
        quickWork_(quickWork) {
    startFrame();
  }

  void startFrame() { limit_ = std::min(used_ + frameLimit_, totalLimit_); }

  // `activity` completes "while ...", as in "blurring".
  void charge(double units, std::string_view activity) {
    used_ += units;
    if (!(used_ <= limit_)) refuse(used_, activity);
    if (used_ > quickWork_) throw NotQuick();
  }

  // For a result that later frames of the same render reuse.
  void chargeOnce(const Digest& result, double units, std::string_view activity) {
    if (!paidFor_.insert(result).isNew) return;
    usedOnce_ += units;
    charge(units, activity);
  }

  // For work that cannot be estimated, and so may be slow.
  void expectUnknownWork() const {
    if (quickWork_ < std::numeric_limits<double>::infinity()) throw NotQuick();
  }

  // The work so far that each later frame will need again.
  double repeatedWork() const { return used_ - usedOnce_; }
  // Leaves `units`, which are charged separately, out of repeatedWork().
  void markUnrepeated(double units) { usedOnce_ += units; }

  // Refuses now if doing the repeated work this many times would pass the limit.
  void expectRepeats(int times) const;

 private:
  [[noreturn]] void refuse(double units, std::string_view activity) const;
  [[noreturn]] void refuseTotal(double units, std::string_view activity) const;

  double frameLimit_;
  double totalLimit_;
  double quickWork_;
  double limit_ = 0;  // What `used_` may reach in this frame.
  double used_ = 0;
  double usedOnce_ = 0;
  DigestIndex paidFor_;
};

}  // namespace offstage::renderer
