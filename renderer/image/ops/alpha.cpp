#include "renderer/image/ops/alpha.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "protocol/base/assert.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

// Opaque and clear stretches are found this many bytes at a time.
constexpr size_t kAlphaBlock = 256;

inline bool allOpaque(const uint8_t* pixels, size_t bytes) {
  uint32_t common = ~0U;
  for (size_t at = 0; at < bytes; at += 4) {
    uint32_t pixel = 0;
    std::memcpy(&pixel, pixels + at, 4);
    common &= pixel;
  }
  return std::bit_cast<std::array<uint8_t, 4>>(common)[3] == 255;
}

OFFSTAGE_VECTORIZED size_t skipOpaqueBlocks(std::span<const uint8_t> bytes, size_t from) {
  while (from + kAlphaBlock <= bytes.size() && allOpaque(&bytes[from], kAlphaBlock)) {
    from += kAlphaBlock;
  }
  return from;
}

OFFSTAGE_VECTORIZED void premultiplyPixels(uint8_t* pixels, size_t bytes) {
  for (size_t at = 0; at < bytes; at += 4) {
    for (size_t channel = 0; channel < 3; ++channel) {
      const uint16_t product = pixels[at + channel] * pixels[at + 3] + 128;
      pixels[at + channel] = (product + (product >> 8)) >> 8;
    }
  }
}

OFFSTAGE_VECTORIZED void unpremultiplyPixels(uint8_t* pixels, size_t bytes) {
  static constexpr std::array<uint8_t, kAlphaBlock> kClear{};
  if (std::memcmp(pixels, kClear.data(), bytes) == 0) return;
  for (size_t at = 0; at < bytes; at += 4) {
    uint32_t pixel = 0;
    std::memcpy(&pixel, pixels + at, 4);
    const auto alpha = static_cast<int32_t>(pixel >> 24);
    const float share = 1 / static_cast<float>(std::max(alpha, 1));
    uint32_t straight = pixel & 0xff000000;
    for (int shift = 0; shift < 24; shift += 8) {
      const int32_t level = std::min<int32_t>(pixel >> shift & 0xff, alpha) * 255 + (alpha >> 1);
      // The half keeps the product far enough from a whole number for it to be an exact division.
      straight |= static_cast<int32_t>((static_cast<float>(level) + 0.5F) * share) << shift;
    }
    std::memcpy(pixels + at, &straight, 4);
  }
}

void clampColorsToAlpha(uint8_t* pixels, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) pixels[i] = std::min(pixels[i], pixels[i | 3]);
}

// `convert` is not given the blocks that are opaque.
template <typename To, typename From>
To convertAlpha(From image, void (*convert)(uint8_t*, size_t)) {
  OFFSTAGE_ASSERT(image.hasAllRows());
  To result;
  result.width = image.width;
  result.height = image.height;
  result.bytes = std::move(image.bytes);
  std::vector<uint8_t>& bytes = result.bytes;
  for (size_t at = 0; (at = skipOpaqueBlocks(bytes, at)) < bytes.size(); at += kAlphaBlock) {
    convert(&bytes[at], std::min(kAlphaBlock, bytes.size() - at));
  }
  return result;
}

}  // namespace

PremultipliedImage premultiply(StraightImage image) {
  return convertAlpha<PremultipliedImage>(std::move(image), premultiplyPixels);
}

StraightImage unpremultiply(PremultipliedImage image) {
  return convertAlpha<StraightImage>(std::move(image), unpremultiplyPixels);
}

PremultipliedImage takenAsPremultiplied(StraightImage image) {
  return convertAlpha<PremultipliedImage>(std::move(image), clampColorsToAlpha);
}

bool isOpaque(std::span<const uint8_t> pixels) {
  const std::span rest = pixels.subspan(skipOpaqueBlocks(pixels, 0));
  return rest.size() < kAlphaBlock && allOpaque(rest.data(), rest.size());
}

}  // namespace offstage::renderer
