#include "renderer/record/sprite.hpp"

#include <cstring>

#include "protocol/base/assert.hpp"
#include "renderer/image/ops/alpha.hpp"

namespace offstage::renderer {
namespace {

void wrapBorder(PremultipliedImage& image) {
  for (int y = 1; y < image.height - 1; ++y) {
    std::memcpy(image.at(0, y), image.at(image.width - 2, y), 4);
    std::memcpy(image.at(image.width - 1, y), image.at(1, y), 4);
  }
  std::memcpy(image.row(0), image.row(image.height - 2), image.stride());
  std::memcpy(image.row(image.height - 1), image.row(1), image.stride());
}

}  // namespace

Sprite::Sprite(const PremultipliedImage& image, Border border)
    : bordered({image.width + 2, image.height + 2}) {
  OFFSTAGE_ASSERT(image.width > 0 && image.height > 0);
  std::vector<PixelRect> rows;
  for (int y = 0; y < image.height; ++y) {
    std::memcpy(bordered.at(1, y + 1), image.row(y), image.stride());
    const uint8_t* alpha = image.row(y) + 3;
    int left = 0;
    int right = image.width;
    while (left < right && alpha[4 * left] == 0) ++left;
    while (left < right && alpha[4 * (right - 1)] == 0) --right;
    ink = ink.united({left, y, right, y + 1});
    if (left < right) rows.push_back({left, y, right, y + 1});
    opaque = opaque && isOpaque(std::span(image.row(y), image.stride()));
  }
  outline = SpriteOutline(rows);
  if (border == Border::Wrapped) wrapBorder(bordered);
}

}  // namespace offstage::renderer
