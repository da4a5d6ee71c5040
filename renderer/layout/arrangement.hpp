#pragma once

#include "renderer/canvas/measurer.hpp"

namespace offstage {

// Works out every layout in a picture's scene. For as long as it lives, the measurer gives those
// nodes their sizes and places, so whatever walks the scene needs to know nothing of layout.
class Arrangement {
 public:
  Arrangement(const Document& document, const Picture& picture, Measurer& measurer);
  ~Arrangement();
  Arrangement(const Arrangement&) = delete;
  Arrangement& operator=(const Arrangement&) = delete;

 private:
  Measurer& measurer_;
  Slots outer_;
};

}  // namespace offstage
