#include "renderer/aseprite/timeline_chunks.hpp"

#include <algorithm>
#include <array>

namespace offstage::renderer {
namespace {

// Kept so small that two can be added.
int readCoordinate(AsepriteFields& fields) {
  return std::clamp(static_cast<int32_t>(fields.doubleWord()), -(1 << 24), 1 << 24);
}

PixelRect readSliceBox(AsepriteFields& fields) {
  const std::array box{readCoordinate(fields), readCoordinate(fields), readCoordinate(fields),
                       readCoordinate(fields)};
  return PixelRect::fromSize(box[0], box[1], box[2], box[3]);
}

}  // namespace

void readTagsChunk(AsepriteFields& fields, PartCount& parts, std::vector<FrameTag>& tags) {
  const int count = fields.word();
  fields.skip(8);
  parts.add(count);
  for (int left = count; left > 0; --left) {
    FrameTag tag{.from = fields.word(), .to = fields.word()};
    // Aseprite plays a direction that it does not know forwards.
    const int direction = fields.byte();
    if (direction <= 3) tag.direction = static_cast<FrameTag::Direction>(direction);
    tag.repeat = fields.word();
    fields.skip(10);
    tag.name = fields.text();
    tags.push_back(std::move(tag));
  }
}

SliceKeys readSliceChunk(AsepriteFields& fields, PartCount& parts) {
  constexpr uint32_t kHasCenter = 1;
  constexpr uint32_t kHasPivot = 2;
  const uint32_t count = fields.doubleWord();
  const uint32_t flags = fields.doubleWord();
  fields.skip(4);
  fields.text();  // Its name.
  SliceKeys keys;
  while (keys.size() < count) {
    parts.add(1);
    SliceKey key{readCoordinate(fields), readSliceBox(fields)};
    if ((flags & kHasCenter) != 0) key.center = readSliceBox(fields);
    if ((flags & kHasPivot) != 0) {
      key.pivot = {1.0 * readCoordinate(fields), 1.0 * readCoordinate(fields)};
    }
    keys.push_back(key);
  }
  return keys;
}

}  // namespace offstage::renderer
