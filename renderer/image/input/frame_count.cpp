#include "renderer/image/input/frame_count.hpp"

#include <algorithm>

#include "renderer/image/codecs/heif/heif_picture.hpp"
#include "renderer/image/input/animation_player.hpp"

namespace offstage::renderer {

size_t countImageFrames(std::string_view file) {
  if (file.size() > 8 && file.substr(4, 4) == "ftyp") return countHeifFrames(file);
  return std::max<size_t>(readAnimation(file).pieces.size(), 1);
}

}  // namespace offstage::renderer
