#pragma once

#include "renderer/canvas/recorder.hpp"

namespace offstage::renderer {

// Where filtering can find a sprite's ink. Elsewhere the sprite is transparent, so any shape that
// holds this gives the same pixels.
class SpriteOutline {
 public:
  SpriteOutline() = default;
  // `rows` has the ink of each row that has any, from the top.
  explicit SpriteOutline(std::span<const PixelRect> rows);

  // Fills whichever is cheaper: a quad that turns with the sprite, or an upright rectangle.
  void fill(Recorder& recorder, const Material& material, const Affine& toDevice,
            const Clip& clip) const;

 private:
  std::vector<Vec2> hull_;
  Rect bounds_;
};

}  // namespace offstage::renderer
