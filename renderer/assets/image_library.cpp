#include "renderer/assets/image_library.hpp"

#include <unordered_map>

#include "renderer/assets/image_parts.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/ops/resample.hpp"
#include "renderer/support/lasting_cache.hpp"

namespace offstage::renderer {
namespace {

constexpr size_t kHeaderBudget = 1 << 20;
constexpr size_t kAtlasBudget = 8 << 20;
constexpr size_t kBudgetBetweenRenders = 32 << 20;
// A render may cut hundreds of frames from atlases that are too large to keep after it.
constexpr size_t kBudgetWithinRender = 1 << 30;

struct CachedHeader {
  size_t byteSize() const { return 0; }

  ImageHeader header;
  bool lacksLastBytes;
};

struct HeldImage {
  size_t byteSize() const { return pixels->byteSize(); }

  std::shared_ptr<const PremultipliedImage> pixels;
};

struct DecodedPart {
  PixelRect area;
  std::shared_ptr<const PremultipliedImage> pixels;
};

PixelRect boundsAt(const ImageHeader& header, int shrink) {
  const PixelSize size = header.sizeAt(shrink);
  return {0, 0, size.width, size.height};
}

// A decoder shrinks by averaging boxes, which aliases, so some of the work is left to the filter.
// Less is left when the image is so large that decoding it is most of a render.
int shrinkFor(const ImageHeader& header, const Rect& crop, PixelSize size) {
  constexpr int64_t kLargeImage = 4'000'000;
  constexpr double kLeftAfterBoxes = 3;  // Enough for the text in a screenshot.
  const bool isLarge = header.size().area() > kLargeImage;
  const double leftToFilter = isLarge ? 1.25 : 2;
  const double factor = std::min(crop.width() / size.width, crop.height() / size.height);
  const auto largestThatLeaves = [&](int shrink, double left) {
    while (shrink > 1 && !(factor >= shrink * left)) shrink /= 2;
    return shrink;
  };
  return std::max(largestThatLeaves(header.largestShrink, leftToFilter),
                  largestThatLeaves(isLarge ? header.largestBox : 1, kLeftAfterBoxes));
}

// The shrunk pixels that are made only of pixels that `crop` touches.
PixelRect readableWhenShrunk(const ImageHeader& header, const Rect& crop, int shrink) {
  const PixelSize size = header.size();
  PixelRect touched = roundOut(crop);
  // A box that hangs over the image's edge takes in no pixel from outside the crop.
  if (touched.left <= 0) touched.left -= shrink;
  if (touched.top <= 0) touched.top -= shrink;
  if (touched.right >= size.width) touched.right += shrink;
  if (touched.bottom >= size.height) touched.bottom += shrink;
  const Affine toShrunk = header.toShrunk(shrink);
  return roundIn(toShrunk.boundsOf(toRect(touched)));
}

}  // namespace

struct ImageLibrary::State {
  CachedHeader describe(const Asset& asset) {
    const auto read = [&] {
      return CachedHeader{readImageHeader(asset.bytes, limits),
                          renderer::lacksLastBytes(asset.bytes, limits)};
    };
    return *headers.get(asset.digest, [&] { return namingAsset(asset, read); });
  }

  // Decodes a part that holds `needed`. Earlier crops decide how large the part is, but change
  // neither its pixels nor whether there is an error.
  DecodedPart partWith(const Asset& asset, int shrink, const PixelRect& needed) {
    const PixelSize size = describe(asset).header.sizeAt(shrink);
    ImageParts& parts =
        partsInThisRender.try_emplace(digestOf(asset.digest, shrink), size).first->second;
    const PixelRect area = parts.partWith(needed);
    try {
      return {area, pixels(asset, shrink, area)};
    } catch (const Error& error) {
      if (error.code != ErrorCode::InvalidAsset || area == needed) throw;
    }
    DecodedPart part{needed, pixels(asset, shrink, needed)};
    parts.keepWithin(decodableArea(asset.bytes, limits, shrink));
    return part;
  }

  std::shared_ptr<const PremultipliedImage> pixels(const Asset& asset, int shrink,
                                                   const PixelRect& area,
                                                   bool premultiplied = false) {
    const Digest key = digestOf(asset.digest, shrink, area, premultiplied);
    const auto decode = [&] {
      StraightImage image =
          decodeImage(asset.bytes, limits, {shrink, area, describe(asset).lacksLastBytes});
      return premultiplied ? takenAsPremultiplied(std::move(image)) : premultiply(std::move(image));
    };
    const auto fetch = [&] {
      return HeldImage{betweenRenders.get(key, [&] { return namingAsset(asset, decode); })};
    };
    return inThisRender.get(key, fetch)->pixels;
  }

  Limits limits;
  CacheBudget budget;
  LastingCache<CachedHeader> headers{budget, kHeaderBudget};
  LastingCache<SpriteAtlas> atlases{budget, kAtlasBudget};
  LastingCache<PremultipliedImage> betweenRenders{budget, kBudgetBetweenRenders};
  LruCache<HeldImage> inThisRender{kBudgetWithinRender};
  std::unordered_map<Digest, ImageParts, Digest::Hash> partsInThisRender;
};

ImageLibrary::ImageLibrary(const Limits& limits, const CacheBudget& budget)
    : state_(new State{limits, budget}) {}

ImageLibrary::~ImageLibrary() = default;

PixelSize ImageLibrary::size(const Asset& asset) { return state_->describe(asset).header.size(); }

double ImageLibrary::workToDecode(const Asset& asset) {
  const ImageHeader header = state_->describe(asset).header;
  return header.workPerPixel * static_cast<double>(header.largestSize().area());
}

bool ImageLibrary::lacksLastBytes(const Asset& asset) {
  return state_->describe(asset).lacksLastBytes;
}

PremultipliedImage ImageLibrary::resample(const Asset& asset, const Rect& crop, PixelSize size) {
  const ImageHeader header = state_->describe(asset).header;
  int shrink = shrinkFor(header, crop, size);
  while (shrink > 1 && readableWhenShrunk(header, crop, shrink).empty()) shrink /= 2;
  const PixelRect readable =
      (shrink == 1 ? roundOut(crop) : readableWhenShrunk(header, crop, shrink))
          .intersected(boundsAt(header, shrink));
  if (readable.empty()) return PremultipliedImage(size);
  const auto [area, pixels] = state_->partWith(asset, shrink, readable);
  return resamplePart(*pixels, area, header.toShrunk(shrink).boundsOf(crop), size, readable);
}

std::shared_ptr<const PremultipliedImage> ImageLibrary::pixels(const Asset& asset,
                                                               bool premultiplied) {
  return state_->pixels(asset, 1, boundsAt(state_->describe(asset).header, 1), premultiplied);
}

std::shared_ptr<const SpriteAtlas> ImageLibrary::atlas(const Asset& asset) {
  const auto read = [&] { return readAtlas(asset.bytes, state_->limits); };
  return state_->atlases.get(asset.digest, [&] { return namingAsset(asset, read, "atlas"); });
}

const Limits& ImageLibrary::limits() const { return state_->limits; }

CacheCounts ImageLibrary::cacheCounts() const { return state_->betweenRenders.counts(); }

void ImageLibrary::endRender() {
  state_->partsInThisRender.clear();
  state_->inThisRender = LruCache<HeldImage>(kBudgetWithinRender);
}

}  // namespace offstage::renderer
