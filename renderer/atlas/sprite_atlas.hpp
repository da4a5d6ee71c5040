#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/base/geometry.hpp"
#include "protocol/base/limits.hpp"

namespace offstage::renderer {

struct SpritePage {
  std::string file;  // Relative to the atlas. If empty, the PNG that has the name of the atlas.
  double scale = 1;  // Its pixels to one logical pixel.
  bool premultiplied = false;
  // `file` may be stale, so the PNG that has the name of the atlas is tried if it is missing.
  bool mayBeMisnamed = false;
};

// How a picture was turned when it was put on its page.
enum class Turn { None, Clockwise, CounterClockwise, Half };

struct AtlasFrame {
  // The pixels that it takes up on its page.
  PixelRect region() const;
  // Maps the untrimmed picture onto the page.
  Affine toPage() const;

  size_t page = 0;
  int x = 0;  // The top left of its region.
  int y = 0;
  Turn turn = Turn::None;
  PixelRect kept;  // What trimming left of the picture, upright.
  PixelSize sourceSize;
  std::vector<Vec2> triangles;  // Three corners each, in the picture. If any, only they show.
};

struct SpriteAtlas {
  // Null if there is none of that name.
  const AtlasFrame* find(std::string_view name) const;
  size_t byteSize() const;

  std::vector<SpritePage> pages;
  std::vector<AtlasFrame> frames;                    // In written order.
  std::map<std::string, size_t, std::less<>> names;  // Into `frames`, aliases included.
  std::vector<std::string> related;                  // Other atlas files of the same set.
};

// Tells the format by content. Throws InvalidAsset, UnsupportedFormat or LimitExceeded.
SpriteAtlas readAtlas(std::string_view file, const Limits& limits);

// True if the file starts as one of the atlas formats does.
bool looksLikeAtlas(std::string_view file);

}  // namespace offstage::renderer
