#pragma once

#include <map>

#include "renderer/canvas/recorder.hpp"

namespace offstage::renderer {

// Lays bitmaps out on shelves as one frame asks for them, so that the layout follows from the
// document alone and never from earlier frames.
class Atlas {
 public:
  Atlas(Recorder& recorder, int channels) : recorder_(recorder), channels_(channels) {}

  TextureSlot place(PixelSize size, std::shared_ptr<const uint8_t> bytes);

 private:
  TextureSlot reserve(PixelSize size);
  TextureId addPage();

  Recorder& recorder_;
  int channels_;
  TextureId page_ = kNoTexture;
  int nextShelf_ = 0;
  std::map<int, TextureSlot> shelves_;  // The next free place on the open shelf of each height.
};

}  // namespace offstage::renderer
