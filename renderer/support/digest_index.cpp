#include "renderer/support/digest_index.hpp"

#include <algorithm>
#include <utility>

namespace offstage::renderer {

DigestIndex::Entry DigestIndex::insert(const Digest& digest) {
  if (2 * digests_.size() == slots_.size()) grow();
  const auto hash = static_cast<uint32_t>(digest.low);
  for (size_t at = hash;; ++at) {
    Slot& slot = slots_[at & (slots_.size() - 1)];
    if (slot.count == 0) {
      digests_.push_back(digest);
      slot = {hash, static_cast<uint32_t>(digests_.size())};
      return {slot.count - 1, true};
    }
    if (slot.hash == hash && digests_[slot.count - 1] == digest) return {slot.count - 1, false};
  }
}

void DigestIndex::grow() {
  constexpr size_t kFewestSlots = 64;
  const size_t size = std::max(kFewestSlots, 2 * slots_.size());
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(size))) {
    if (slot.count == 0) continue;
    size_t at = slot.hash;
    while (slots_[at & (size - 1)].count != 0) ++at;
    slots_[at & (size - 1)] = slot;
  }
}

}  // namespace offstage::renderer
