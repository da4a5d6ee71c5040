#include "renderer/atlas/sprite_atlas.hpp"

namespace offstage::renderer {

PixelRect AtlasFrame::region() const {
  const bool sideways = turn == Turn::Clockwise || turn == Turn::CounterClockwise;
  return sideways ? PixelRect::fromSize(x, y, kept.height(), kept.width())
                  : PixelRect::fromSize(x, y, kept.width(), kept.height());
}

Affine AtlasFrame::toPage() const {
  constexpr double kDegrees[] = {0, 90, 270, 180};
  const Affine turned = Affine::rotation(kDegrees[static_cast<size_t>(turn)]);
  const Rect bounds = turned.boundsOf(toRect(kept));
  return Affine::translation({x - bounds.left, y - bounds.top}) * turned;
}

const AtlasFrame* SpriteAtlas::find(std::string_view name) const {
  const auto found = names.find(name);
  return found == names.end() ? nullptr : &frames[found->second];
}

size_t SpriteAtlas::byteSize() const {
  constexpr size_t kStringOverhead = 80;
  size_t bytes = 0;
  for (const SpritePage& page : pages) bytes += kStringOverhead + page.file.size();
  for (const std::string& file : related) bytes += kStringOverhead + file.size();
  for (const auto& [name, index] : names) bytes += kStringOverhead + name.size();
  for (const AtlasFrame& frame : frames) {
    bytes += sizeof frame + frame.triangles.size() * sizeof(Vec2);
  }
  return bytes;
}

}  // namespace offstage::renderer
