#include "renderer/tilemap/draw/tile_picture.hpp"

#include <bit>

namespace offstage::renderer {
namespace {

PremultipliedImage withColorCleared(PremultipliedImage image, const Color& color) {
  const auto byte = [](float channel) { return static_cast<uint8_t>(std::lround(255 * channel)); };
  const std::array<uint8_t, 4> key{byte(color.r), byte(color.g), byte(color.b), 255};
  for (size_t i = 0; i < image.bytes.size(); i += 4) {
    uint8_t* pixel = &image.bytes[i];
    if (std::memcmp(pixel, key.data(), 4) == 0) std::memset(pixel, 0, 4);
  }
  return image;
}

PremultipliedImage halved(const PixelWindow& window) {
  const auto [width, height] = window.size;
  PremultipliedImage half({(width + 1) / 2, (height + 1) / 2});
  for (int y = 0; y < half.height; ++y) {
    const uint8_t* upper = window.at(0, 2 * y);
    const uint8_t* lower = window.at(0, std::min(2 * y + 1, height - 1));
    uint8_t* out = half.row(y);
    for (int x = 0; x < half.width; ++x) {
      const int left = 8 * x;
      const int right = 4 * std::min(2 * x + 1, width - 1);
      // Ties go up and down in turn, so that many halvings do not brighten a tile.
      const int rounding = 1 + ((x ^ y) & 1);
      for (int i = 0; i < 4; ++i) {
        const int sum = upper[left + i] + upper[right + i] + lower[left + i] + lower[right + i];
        *out++ = static_cast<uint8_t>((sum + rounding) / 4);
      }
    }
  }
  return half;
}

}  // namespace

MapSheet::MapSheet(Source source, const std::optional<Color>& transparent)
    : source_(std::move(source)),
      transparent_(transparent),
      digest_(transparent ? digestOf(source_.digest, *transparent) : source_.digest) {}

const PremultipliedImage& MapSheet::pixels() {
  if (pixels_) return *pixels_;
  pixels_ = source_.decode();
  OFFSTAGE_ASSERT(pixels_->size() == source_.size);
  if (transparent_) {
    pixels_ = std::make_shared<const PremultipliedImage>(withColorCleared(*pixels_, *transparent_));
  }
  return *pixels_;
}

PixelWindow TilePicture::pixels(int halvings) {
  const auto longer = static_cast<unsigned>(std::max(part_.width(), part_.height()));
  halvings = std::min(halvings, static_cast<int>(std::bit_width(longer - 1)));
  if (halvings == 0) {
    const PremultipliedImage& image = sheet_.pixels();
    return {image.at(part_.left, part_.top), image.stride(), size()};
  }
  while (std::ssize(halves_) < halvings) {
    halves_.push_back(halved(pixels(static_cast<int>(halves_.size()))));
  }
  const PremultipliedImage& half = halves_[halvings - 1];
  return {half.row(0), half.stride(), half.size(), halvings};
}

}  // namespace offstage::renderer
