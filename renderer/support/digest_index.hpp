#pragma once

#include <vector>

#include "renderer/support/digest.hpp"

namespace offstage::renderer {

// Numbers digests in the order that they first come. Unlike a standard set, it allocates nothing
// for each, and finds a new one to be new by reading one place in memory.
class DigestIndex {
 public:
  struct Entry {
    size_t number;
    bool isNew;
  };

  Entry insert(const Digest& digest);

 private:
  struct Slot {
    uint32_t hash = 0;
    uint32_t count = 0;  // 1 more than its digest's number, or 0 in an empty slot.
  };

  void grow();

  std::vector<Digest> digests_;
  std::vector<Slot> slots_;  // A power of two, at most half of them used.
};

}  // namespace offstage::renderer
