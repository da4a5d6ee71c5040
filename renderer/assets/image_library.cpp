#include "renderer/assets/image_library.hpp"

#include <fmt/core.h>

#include "protocol/error.hpp"
#include "renderer/image/alpha.hpp"
#include "renderer/image/decode.hpp"
#include "renderer/image/resample.hpp"
#include "renderer/support/lru_cache.hpp"

namespace offstage {
namespace {

constexpr size_t kHeaderBudget = 1 << 20;
constexpr size_t kBudgetBetweenRenders = 32 << 20;
// A render may cut hundreds of frames from atlases that are too large to keep after it.
constexpr size_t kBudgetWithinRender = 1 << 30;

struct CachedHeader {
  size_t byteSize() const { return 0; }

  ImageHeader header;
};

struct HeldImage {
  size_t byteSize() const { return pixels->byteSize(); }

  std::shared_ptr<const PremultipliedImage> pixels;
};

template <typename Read>
auto namingAsset(const Asset& asset, Read&& read) {
  try {
    return read();
  } catch (Error& error) {
    error.detail = fmt::format("image {}: {}", quote(asset.name), error.detail);
    throw;
  }
}

// A decoder shrinks by averaging boxes, which aliases, so some of the work is left to the filter.
// Less is left when the image is so large that decoding it is most of a render.
int shrinkFor(const ImageHeader& header, const Rect& crop, PixelSize size) {
  constexpr int64_t kLargeImage = 4'000'000;
  const double leftToFilter = header.size().area() > kLargeImage ? 1.25 : 2;
  const double factor = std::min(crop.width() / size.width, crop.height() / size.height);
  int shrink = header.largestShrink;
  while (shrink > 1 && !(factor >= shrink * leftToFilter)) shrink /= 2;
  return shrink;
}

// The shrunk pixels that are made only of pixels that `crop` touches.
PixelRect readableWhenShrunk(const ImageHeader& header, const Rect& crop, int shrink) {
  const PixelSize size = header.size();
  PixelRect touched = roundOut(crop);
  // A box that hangs over the image's edge holds nothing foreign.
  if (touched.left <= 0) touched.left -= shrink;
  if (touched.top <= 0) touched.top -= shrink;
  if (touched.right >= size.width) touched.right += shrink;
  if (touched.bottom >= size.height) touched.bottom += shrink;
  const Affine toShrunk = header.toShrunk(shrink);
  return roundIn(toShrunk.boundsOf(toRect(touched)));
}

}  // namespace

struct ImageLibrary::State {
  ImageHeader header(const Asset& asset) {
    const auto read = [&] { return CachedHeader{readImageHeader(asset.bytes, limits)}; };
    return headers.get(asset.digest, [&] { return namingAsset(asset, read); })->header;
  }

  std::shared_ptr<const PremultipliedImage> pixels(const Asset& asset, int shrink) {
    const Digest key = digestOf(asset.digest, shrink);
    const auto decode = [&] { return premultiply(decodeImage(asset.bytes, limits, shrink)); };
    const auto fetch = [&] {
      return HeldImage{kept.get(key, [&] { return namingAsset(asset, decode); })};
    };
    return held.get(key, fetch)->pixels;
  }

  Limits limits;
  LruCache<CachedHeader> headers{kHeaderBudget};
  LruCache<PremultipliedImage> kept{kBudgetBetweenRenders};
  LruCache<HeldImage> held{kBudgetWithinRender};
};

ImageLibrary::ImageLibrary(const Limits& limits) : state_(std::make_unique<State>()) {
  state_->limits = limits;
}

ImageLibrary::~ImageLibrary() = default;

PixelSize ImageLibrary::size(const Asset& asset) { return state_->header(asset).size(); }

PremultipliedImage ImageLibrary::resample(const Asset& asset, const Rect& crop, PixelSize size) {
  const ImageHeader header = state_->header(asset);
  int shrink = shrinkFor(header, crop, size);
  while (shrink > 1 && readableWhenShrunk(header, crop, shrink).empty()) shrink /= 2;
  const auto pixels = state_->pixels(asset, shrink);
  if (shrink == 1) return offstage::resample(*pixels, crop, size);
  return offstage::resample(*pixels, header.toShrunk(shrink).boundsOf(crop), size,
                            readableWhenShrunk(header, crop, shrink));
}

void ImageLibrary::endRender() { state_->held = LruCache<HeldImage>(kBudgetWithinRender); }

}  // namespace offstage
