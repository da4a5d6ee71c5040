#include "renderer/record/frame_atlas.hpp"

#include <utility>

#include "renderer/support/prefetch.hpp"

namespace offstage::renderer {

void FrameAtlas::hold(size_t bytes) {
  heldBytes_ += static_cast<int64_t>(bytes);
  checkTextureBytes(heldBytes_, limits_);
}

// Keeping a small mask costs a third as much as making it. So in a frame that has very many, one is
// kept only when it comes a second time.
bool FrameAtlas::isWorthCaching(const Digest& key, double work) {
  constexpr size_t kFewMasks = 128;
  constexpr double kMuchWork = 200'000;
  constexpr size_t kRemembered = 1 << 16;
  if (masks_.size() <= kFewMasks || work >= kMuchWork) return true;
  caches_.seenMasks.resize(kRemembered);
  const auto bits = static_cast<uint16_t>(key.high);
  return std::exchange(caches_.seenMasks[key.low % kRemembered], bits) == bits;
}

template <typename T>
std::span<const T> FrameAtlas::copyOf(const std::vector<T>& values) {
  if (values.empty()) return {};
  T* const copy = std::pmr::polymorphic_allocator<T>(memory_.get()).allocate(values.size());
  std::uninitialized_copy(values.begin(), values.end(), copy);
  return {copy, values.size()};
}

PlacedMask FrameAtlas::place(const Digest& key, const Digest& subject,
                             const std::shared_ptr<const CoverageMask>& coverage) {
  hold(coverage->byteSize());
  // With no upload, nothing would keep the mask alive.
  if (coverage->pieces.empty()) return {{}, copyOf(coverage->solid)};
  return {coverage->pieces, coverage->solid,
          maskPages_.place(coverage->pixels, coverage, key, subject)};
}

PlacedMask FrameAtlas::placeCopy(const Digest& key, const Digest& subject,
                                 const CoverageMask& coverage) {
  hold(coverage.byteSize());
  if (coverage.pieces.empty()) return {{}, copyOf(coverage.solid)};
  OFFSTAGE_ASSERT(coverage.pixels.hasAllRows());
  std::shared_ptr<const uint8_t> bytes(memory_, copyOf(coverage.pixels.bytes).data());
  // The next copy goes just after this one, to memory that is not in the processor's cache.
  constexpr size_t kUsualCopy = 4608;
  prefetchBytes(bytes.get() + coverage.pixels.byteSize(), kUsualCopy);
  return {copyOf(coverage.pieces), copyOf(coverage.solid),
          maskPages_.place(coverage.pixels.size(), std::move(bytes), key, subject)};
}

PlacedSprite FrameAtlas::place(const Digest& key, const Digest& subject,
                               const std::shared_ptr<const Sprite>& sprite) {
  hold(sprite->byteSize());
  const TextureSlot slot = imagePages_.place(sprite->bordered, sprite, key, subject);
  return {sprite, {slot.texture, slot.x + 1, slot.y + 1}};
}

}  // namespace offstage::renderer
