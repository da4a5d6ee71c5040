#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>

namespace offstage::renderer {

// Keeps the most recently used programs. llvmpipe compiles a program again for each state that it
// is drawn with, and each such variant holds memory until the program goes, so those are counted.
template <typename Key, typename Linked>
class ProgramCache {
 public:
  explicit ProgramCache(size_t keptVariants) : keptVariants_(keptVariants) {}

  bool has(const Key& key, uint32_t state) const {
    const auto found = entries_.find(key);
    return found != entries_.end() && found->second.states.contains(state);
  }

  // Returns the cached program, or else what `link` returns.
  template <typename Link>
  const Linked& use(const Key& key, uint32_t state, Link&& link) {
    auto found = entries_.find(key);
    if (found == entries_.end()) found = entries_.emplace(key, Entry{link()}).first;
    Entry& entry = found->second;
    if (entry.states.insert(state).second) ++variants_;
    entry.lastUse = ++uses_;
    return entry.linked;
  }

  // For the end of a frame, so that no frame compiles a variant twice.
  void trim() {
    while (variants_ > keptVariants_) {
      const auto oldest = std::ranges::min_element(
          entries_, {}, [](const auto& entry) { return entry.second.lastUse; });
      variants_ -= oldest->second.states.size();
      entries_.erase(oldest);
    }
  }

 private:
  struct Entry {
    Linked linked;
    std::set<uint32_t> states;
    uint64_t lastUse = 0;
  };

  size_t keptVariants_;
  size_t variants_ = 0;
  uint64_t uses_ = 0;
  std::map<Key, Entry> entries_;
};

}  // namespace offstage::renderer
