#include "renderer/canvas/stock.hpp"

namespace offstage::renderer {

void Stock::hold(size_t bytes) {
  heldBytes_ += static_cast<int64_t>(bytes);
  checkTextureBytes(heldBytes_, limits_);
}

PlacedStamp Stock::place(const std::shared_ptr<const Stamp>& stamp) {
  hold(stamp->byteSize());
  PlacedStamp placed{stamp};
  for (const Stamp::Piece& piece : stamp->pieces) {
    placed.slots.push_back(masks_.place(piece.mask.size(), {stamp, piece.mask.bytes.data()}));
  }
  return placed;
}

PlacedSprite Stock::place(const std::shared_ptr<const Sprite>& sprite) {
  hold(sprite->byteSize());
  const PremultipliedImage& image = sprite->bordered;
  const TextureSlot slot = images_.place(image.size(), {sprite, image.bytes.data()});
  return {sprite, {slot.texture, slot.x + 1, slot.y + 1}};
}

}  // namespace offstage::renderer
