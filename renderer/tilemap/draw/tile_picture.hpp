#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "protocol/base/color.hpp"
#include "renderer/image/bitmap.hpp"
#include "renderer/support/digest.hpp"

namespace offstage::renderer {

// An image that a map names. It is decoded only if a part of the map that shows it is drawn.
class MapSheet {
 public:
  struct Source {
    Digest digest;
    PixelSize size;
    std::function<std::shared_ptr<const PremultipliedImage>()> decode;
  };

  MapSheet(Source source, const std::optional<Color>& transparent);

  PixelRect bounds() const { return {0, 0, source_.size.width, source_.size.height}; }
  const Digest& digest() const { return digest_; }
  const PremultipliedImage& pixels();

 private:
  Source source_;
  std::optional<Color> transparent_;
  Digest digest_;
  std::shared_ptr<const PremultipliedImage> pixels_;
};

// A rectangle of a bitmap that something else owns.
struct PixelWindow {
  const uint8_t* at(int x, int y) const { return first + y * stride + x * 4; }

  const uint8_t* first = nullptr;
  size_t stride = 0;
  PixelSize size;
  int halvings = 0;  // From the tile's own pixels.
};

// The pixels of one tile. Nothing outside them is ever read, so a tileset needs no padding.
class TilePicture {
 public:
  TilePicture(MapSheet& sheet, const PixelRect& part)
      : sheet_(sheet), part_(part), digest_(digestOf(sheet.digest(), part)) {}

  PixelSize size() const { return sizeOf(part_); }
  const Digest& digest() const { return digest_; }
  // Halved that many times, or until one pixel is left.
  PixelWindow pixels(int halvings);

 private:
  MapSheet& sheet_;
  PixelRect part_;
  Digest digest_;
  std::vector<PremultipliedImage> halves_;
};

}  // namespace offstage::renderer
