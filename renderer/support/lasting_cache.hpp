#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "renderer/support/cache_budget.hpp"
#include "renderer/support/lru_cache.hpp"

namespace offstage::renderer {

// A cache that outlives a render, and so is under the process's budget. A value counts against that
// for as long as anything holds it. The ceiling stops one kind of value from crowding out the rest,
// and bounds the cache during a render.
template <typename Value>
class LastingCache final : CacheBudget::Member {
 public:
  LastingCache(const CacheBudget& budget, size_t ceiling)
      : Member(budget), budget_(budget), cache_(budget.scaled(ceiling)) {}

  // Null if there is none.
  std::shared_ptr<const Value> find(const Digest& key) { return use(cache_.find(key)); }

  // Returns the cached value, or else what `make` returns. Value needs a `byteSize()`.
  template <typename Make>
  std::shared_ptr<const Value> get(const Digest& key, Make&& make) {
    return use(cache_.get(key, [&] { return Charged(make(), budget_); }));
  }

  CacheCounts counts() const { return cache_.counts(); }

 private:
  struct Charged {
    Charged(Value made, const CacheBudget& budget)
        : value(std::move(made)), charge(budget, LruCache<Charged>::bytesOfEntry(*this)) {}

    size_t byteSize() const { return value.byteSize(); }

    Value value;
    CacheBudget::Charge charge;
    mutable uint64_t lastUse = 0;
  };

  std::shared_ptr<const Value> use(std::shared_ptr<const Charged> found) {
    if (!found) return nullptr;
    found->lastUse = budget_.nextUse();
    const Value* value = &found->value;
    return {std::move(found), value};
  }

  std::optional<uint64_t> oldestUse() const override {
    const Charged* oldest = cache_.oldest();
    return oldest ? std::optional(oldest->lastUse) : std::nullopt;
  }
  void dropOldest() override { cache_.dropOldest(); }

  CacheBudget budget_;
  LruCache<Charged> cache_;
};

}  // namespace offstage::renderer
