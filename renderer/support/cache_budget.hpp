#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "protocol/base/limits.hpp"

namespace offstage::renderer {

// The bytes that all of a process's caches may keep between renders. Copies share one budget.
class CacheBudget {
  struct State;

 public:
  // A cache that the budget can take values from.
  class Member {
   public:
    explicit Member(const CacheBudget& budget);
    Member(const Member&) = delete;
    Member& operator=(const Member&) = delete;
    virtual ~Member();

    // The nextUse() of its least recently used value. Absent if it is empty.
    virtual std::optional<uint64_t> oldestUse() const = 0;
    virtual void dropOldest() = 0;

   private:
    std::shared_ptr<State> state_;
  };

  // Counts against the budget for as long as it lives.
  class Charge {
   public:
    Charge(const CacheBudget& budget, size_t bytes);
    Charge(Charge&&) noexcept = default;
    Charge& operator=(Charge&&) = delete;
    ~Charge();

   private:
    std::shared_ptr<State> state_;
    size_t bytes_;
  };

  explicit CacheBudget(int64_t bytes = Limits().maxCacheBytes);

  size_t used() const;
  // Drops values, the least recently used of all caches first, until the rest fit. It is called
  // between renders, so that none has to read a large font or model twice.
  void trim();

  // A cache's ceiling under the default budget grows with a larger one.
  size_t scaled(size_t ceiling) const;
  // Greater than all that it returned before.
  uint64_t nextUse();

 private:
  std::shared_ptr<State> state_;
};

}  // namespace offstage::renderer
