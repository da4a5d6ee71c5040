#pragma once

#include <map>

#include "renderer/atlas/sprite_atlas.hpp"
#include "renderer/atlas/timeline.hpp"

namespace offstage::renderer {

// Its frames may be in other files of the same set.
struct ListedAnimation {
  std::string name;
  std::vector<std::string> frames;
  std::vector<double> ms;  // For each of them, or empty.
  int plays = 0;
};

// What an atlas holds that drawing a frame has no use for.
struct AtlasDetails {
  // Each name that stands for a frame, in written order, with its place in SpriteAtlas::frames.
  std::vector<std::pair<FrameDetails, size_t>> frames;
  std::vector<ListedAnimation> animations;
  std::vector<FrameTag> tags;
  std::vector<SliceKeys> slices;
  std::map<size_t, SpritePage> normalMaps;  // By the place of their page in SpriteAtlas::pages.
};

// As readAtlas(file, limits), but a fault in these parts is an error too.
SpriteAtlas readAtlas(std::string_view file, const Limits& limits, AtlasDetails& details);

}  // namespace offstage::renderer
