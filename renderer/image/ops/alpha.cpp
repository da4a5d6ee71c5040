#include "renderer/image/ops/alpha.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "protocol/base/assert.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

// Opaque and flat stretches are found this many bytes at a time.
constexpr size_t kAlphaBlock = 256;

// 2^24 / alpha, rounded up: dividing by it is exact for every value that unpremultiplying meets.
constexpr std::array<uint32_t, 256> kAlphaReciprocals = [] {
  std::array<uint32_t, 256> reciprocals{};
  for (uint32_t alpha = 1; alpha < 256; ++alpha) reciprocals[alpha] = (0xffffff + alpha) / alpha;
  return reciprocals;
}();

inline bool allOpaque(const uint8_t* pixels, size_t bytes) {
  uint32_t common = ~0U;
  for (size_t at = 0; at < bytes; at += 4) {
    uint32_t pixel = 0;
    std::memcpy(&pixel, pixels + at, 4);
    common &= pixel;
  }
  return std::bit_cast<std::array<uint8_t, 4>>(common)[3] == 255;
}

OFFSTAGE_VECTORIZED size_t skipOpaqueBlocks(const std::vector<uint8_t>& bytes, size_t from) {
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

void unpremultiplyPixel(uint8_t* pixel) {
  const uint32_t alpha = pixel[3];
  if (alpha == 255) return;
  if (alpha == 0) return static_cast<void>(std::memset(pixel, 0, 4));
  for (size_t channel = 0; channel < 3; ++channel) {
    const uint32_t color = std::min<uint32_t>(pixel[channel], alpha);
    pixel[channel] = (color * 255 + alpha / 2) * kAlphaReciprocals[alpha] >> 24;
  }
}

void unpremultiplyPixels(uint8_t* pixels, size_t bytes) {
  if (std::memcmp(pixels, pixels + 4, bytes - 4) == 0) {
    unpremultiplyPixel(pixels);
    uint32_t flat = 0;
    std::memcpy(&flat, pixels, 4);
    for (size_t at = 0; at < bytes; at += 4) std::memcpy(pixels + at, &flat, 4);
  } else {
    for (size_t at = 0; at < bytes; at += 4) unpremultiplyPixel(pixels + at);
  }
}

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

bool isOpaque(const StraightImage& image) {
  const size_t checked = skipOpaqueBlocks(image.bytes, 0);
  const size_t rest = image.byteSize() - checked;
  return rest < kAlphaBlock && allOpaque(image.bytes.data() + checked, rest);
}

}  // namespace offstage::renderer
