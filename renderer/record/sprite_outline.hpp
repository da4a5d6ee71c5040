#pragma once

#include "renderer/record/recorder.hpp"

namespace offstage::renderer {

// The convex hull of a sprite's visible texels, with room for the filter. Outside it the sprite is
// transparent, so any shape that contains it gives the same pixels.
class SpriteOutline {
 public:
  SpriteOutline() = default;
  // `rows` has the visible part of each row that has one, from the top.
  explicit SpriteOutline(std::span<const PixelRect> rows);

  // Fills whichever is cheaper: a quad that turns with the sprite, or an upright rectangle.
  void fill(Recorder& recorder, const Material& material, const Affine& toDevice,
            const Clip& clip) const;

 private:
  std::vector<Vec2> hull_;
  Rect bounds_;
};

}  // namespace offstage::renderer
