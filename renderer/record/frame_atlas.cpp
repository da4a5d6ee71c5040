#include "renderer/record/frame_atlas.hpp"

namespace offstage::renderer {

void FrameAtlas::hold(size_t bytes) {
  heldBytes_ += static_cast<int64_t>(bytes);
  checkTextureBytes(heldBytes_, limits_);
}

PlacedMask FrameAtlas::place(const Digest& key, const Digest& subject,
                             const std::shared_ptr<const CoverageMask>& coverage) {
  hold(coverage->byteSize());
  if (coverage->pieces.empty()) return {coverage};
  return {coverage, maskPages_.place(coverage->pixels, coverage, key, subject)};
}

PlacedSprite FrameAtlas::place(const Digest& key, const Digest& subject,
                               const std::shared_ptr<const Sprite>& sprite) {
  hold(sprite->byteSize());

  const TextureSlot slot = imagePages_.place(sprite->bordered, sprite, key, subject);
  return {sprite, {slot.texture, slot.x + 1, slot.y + 1}};
}

}  // namespace offstage::renderer
