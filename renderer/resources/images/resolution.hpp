#pragma once

namespace offstage::renderer {

// How finely a render is drawn.
struct Resolution {
  double pixelRatio = 1;
  // A box that shrinks to its image does so to whole logical pixels, so that rounding an "auto"
  // side cannot enlarge it again. Off only while a pixel ratio is being chosen.
  bool roundsDown = true;
};

}  // namespace offstage::renderer
