#pragma once

#include <cstdint>
#include <string>

#include "protocol/base/geometry.hpp"

namespace offstage {

// What one drawable drew in a frame. The digests are of its commands, and follow from the document
// and its files alone.
struct Footprint {
  bool hasId() const { return !name.starts_with('/'); }
  bool operator==(const Footprint&) const = default;

  std::string name;  // Its id, or else its JSON Pointer.
  PixelRect bounds;
  uint32_t digest = 0;      // Of all that it drew.
  uint32_t appearance = 0;  // Of its shapes, images and paints, wherever they lie.
};

}  // namespace offstage
