#include "renderer/support/cache_budget.hpp"

#include <algorithm>
#include <vector>

namespace offstage::renderer {

struct CacheBudget::State {
  size_t limit = 0;
  size_t used = 0;
  uint64_t lastUse = 0;
  std::vector<Member*> members;
};

CacheBudget::Member::Member(const CacheBudget& budget) : state_(budget.state_) {
  state_->members.push_back(this);
}

CacheBudget::Member::~Member() { std::erase(state_->members, this); }

CacheBudget::Charge::Charge(const CacheBudget& budget, size_t bytes)
    : state_(budget.state_), bytes_(bytes) {
  state_->used += bytes;
}

CacheBudget::Charge::~Charge() {
  if (state_) state_->used -= bytes_;
}

CacheBudget::CacheBudget(int64_t bytes)
    : state_(std::make_shared<State>(State{.limit = static_cast<size_t>(bytes)})) {}

size_t CacheBudget::used() const { return state_->used; }

void CacheBudget::trim() {
  const auto age = [](const Member* member) { return member->oldestUse().value_or(UINT64_MAX); };
  while (state_->used > state_->limit) {
    const auto oldest = std::ranges::min_element(state_->members, {}, age);
    if (oldest == state_->members.end() || !(*oldest)->oldestUse()) return;
    (*oldest)->dropOldest();
  }
}

size_t CacheBudget::scaled(size_t ceiling) const {
  const double times = static_cast<double>(state_->limit) / Limits().maxCacheBytes;
  return static_cast<size_t>(std::max(1.0, times) * static_cast<double>(ceiling));
}

uint64_t CacheBudget::nextUse() { return ++state_->lastUse; }

}  // namespace offstage::renderer
