#pragma once

#include "renderer/canvas/measurer.hpp"

namespace offstage::renderer {

// Works out every layout in a picture's scene. For as long as it lives, the measurer gives those
// nodes their sizes and places, so whatever walks the scene needs to know nothing of layout.
class Arrangement {
 public:
  Arrangement(const protocol::Document& document, const protocol::Picture& picture,
              Measurer& measurer);
  ~Arrangement();
  Arrangement(const Arrangement&) = delete;
  Arrangement& operator=(const Arrangement&) = delete;

  // An "auto" side is rounded, and so must be the image that it came from, or else the last row of
  // a thumbnail would be partly transparent. `output` is in logical pixels.
  void fillWithRoot(const protocol::Picture& picture, Size output);

 private:
  Measurer& measurer_;
  Slots outer_;
};

}  // namespace offstage::renderer
