#include "renderer/record/atlas_packer.hpp"

#include <bit>

namespace offstage::renderer {
namespace {

constexpr int kPageSide = 2048;
constexpr int kLargestShared = kPageSide / 2 + 2;

// Four heights to each doubling, so that a shelf wastes at most a quarter.
int shelfHeightFor(int height) {
  const int step = std::max(8, static_cast<int>(std::bit_floor(static_cast<unsigned>(height))) / 4);
  return (height + step - 1) / step * step;
}

}  // namespace

TextureId AtlasPacker::addPage() { return recorder_.addTexture({{}, AtlasPage{channels_}}); }

TextureSlot AtlasPacker::reserve(PixelSize size) {
  if (size.width > kPageSide || size.height > kLargestShared) return {addPage()};
  const int height = shelfHeightFor(size.height);
  TextureSlot& shelf = shelves_[height];
  if (shelf.texture == kNoTexture || shelf.x + size.width > kPageSide) {
    if (page_ == kNoTexture || nextShelf_ + height > kPageSide) {
      page_ = addPage();
      nextShelf_ = 0;
    }
    shelf = {page_, 0, nextShelf_};
    nextShelf_ += height;
  }
  const TextureSlot slot = shelf;
  shelf.x += size.width;
  OFFSTAGE_ASSERT(shelf.x <= kPageSide && shelf.y + size.height <= kPageSide);
  return slot;
}

TextureSlot AtlasPacker::place(PixelSize size, std::shared_ptr<const uint8_t> bytes,
                               const Digest& content, const Digest& subject) {
  const TextureSlot slot = reserve(size);
  const auto place = PixelRect::fromSize(slot.x, slot.y, size.width, size.height);
  Texture& page = recorder_.frame().textures[slot.texture];
  page.bounds = page.bounds.united(place);
  std::get<AtlasPage>(page.content).uploads.push_back({place, std::move(bytes), content, subject});
  return slot;
}

}  // namespace offstage::renderer
