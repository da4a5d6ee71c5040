#pragma once

#include <vector>

#include "protocol/base/geometry.hpp"

namespace offstage::renderer {

// Chooses which parts of one image to decode, for the crops that one render takes from it. A
// decoder passes over all the data above a part, so each new part is larger than the last, and a
// render with many crops soon has the whole image.
class ImageParts {
 public:
  explicit ImageParts(PixelSize size) : decodable_{0, 0, size.width, size.height} {}

  // It contains `needed`, and is an earlier part if one does.
  PixelRect partWith(const PixelRect& needed);

  // For a damaged file, whose last part could not be decoded.
  void keepWithin(const PixelRect& decodable);

 private:
  PixelRect decodable_;
  std::vector<PixelRect> parts_;
};

}  // namespace offstage::renderer
