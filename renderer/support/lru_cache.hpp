#pragma once

#include <list>
#include <memory>
#include <unordered_map>

#include "renderer/support/cache_counts.hpp"
#include "renderer/support/digest.hpp"

namespace offstage::renderer {

// Keeps the most recently used values within a byte budget. Values are shared, so one that is
// evicted stays alive for the frame that uses it. One that outlives a render is a LastingCache.
template <typename Value>
class LruCache {
 public:
  explicit LruCache(size_t budget) : budget_(budget) {}

  // Null if there is none.
  std::shared_ptr<const Value> find(const Digest& key) {
    const auto found = index_.find(key);
    ++(found == index_.end() ? counts_.misses : counts_.hits);
    if (found == index_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found->second);
    return found->second->value;
  }

  // Returns the cached value, or else what `make` returns. Value needs a `byteSize()`.
  template <typename Make>
  std::shared_ptr<const Value> get(const Digest& key, Make&& make) {
    if (auto cached = find(key)) return cached;
    auto value = std::make_shared<const Value>(make());
    const size_t bytes = bytesOfEntry(*value);
    if (bytes > budget_) return value;
    entries_.push_front({key, value, bytes});
    index_.emplace(key, entries_.begin());
    used_ += bytes;
    while (used_ > budget_) dropOldest();
    return value;
  }

  void erase(const Digest& key) {
    const auto found = index_.find(key);
    if (found == index_.end()) return;
    used_ -= found->second->bytes;
    entries_.erase(found->second);
    index_.erase(found);
  }

  // The least recently used value. Null if there is none.
  const Value* oldest() const { return entries_.empty() ? nullptr : entries_.back().value.get(); }
  void dropOldest() {
    used_ -= entries_.back().bytes;
    index_.erase(entries_.back().key);
    entries_.pop_back();
  }

  static size_t bytesOfEntry(const Value& value) {
    return value.byteSize() + sizeof(Value) + kEntryOverhead;
  }

  CacheCounts counts() const { return counts_; }

 private:
  static constexpr size_t kEntryOverhead = 160;

  struct Entry {
    Digest key;
    std::shared_ptr<const Value> value;
    size_t bytes;
  };

  size_t budget_;
  size_t used_ = 0;
  CacheCounts counts_;
  std::list<Entry> entries_;
  std::unordered_map<Digest, typename std::list<Entry>::iterator, Digest::Hash> index_;
};

}  // namespace offstage::renderer
