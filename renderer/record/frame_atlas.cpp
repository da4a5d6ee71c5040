#include "renderer/record/frame_atlas.hpp"

namespace offstage::renderer {

void FrameAtlas::hold(size_t bytes) {
  heldBytes_ += static_cast<int64_t>(bytes);
  checkTextureBytes(heldBytes_, limits_);
}

PlacedMask FrameAtlas::place(const Digest& key,
                             const std::shared_ptr<const CoverageMask>& coverage) {
  hold(coverage->byteSize());
  PlacedMask placed{coverage};
  for (const CoverageMask::Piece& piece : coverage->pieces) {
    placed.slots.push_back(
        maskPages_.place(piece.mask, coverage, digestOf(key, placed.slots.size())));
  }
  return placed;
}

PlacedSprite FrameAtlas::place(const Digest& key, const std::shared_ptr<const Sprite>& sprite) {
  hold(sprite->byteSize());

  const TextureSlot slot = imagePages_.place(sprite->bordered, sprite, key);
  return {sprite, {slot.texture, slot.x + 1, slot.y + 1}};
}

}  // namespace offstage::renderer
