#pragma once

#include <memory>

#include "protocol/base/blame.hpp"
#include "protocol/base/limits.hpp"
#include "renderer/assets/asset.hpp"
#include "renderer/atlas/sprite_atlas.hpp"
#include "renderer/image/bitmap.hpp"
#include "renderer/support/cache_budget.hpp"
#include "renderer/support/cache_counts.hpp"

namespace offstage::renderer {

// Runs `read`, and puts the asset's name before any error that it throws.
template <typename Read>
auto namingAsset(const Asset& asset, Read&& read, std::string_view kind = "image") {
  return inContext([&] { return std::string(kind) + " " + quote(asset.name); }, read);
}

// Turns image assets into pixels, and keeps decoded images between renders. Errors name the asset.
class ImageLibrary {
 public:
  explicit ImageLibrary(const Limits& limits, const CacheBudget& budget = CacheBudget());
  ~ImageLibrary();

  // After EXIF orientation.
  PixelSize size(const Asset& asset);
  // In WorkMeter units.
  double workToDecode(const Asset& asset);
  // If so, its last pixels are made up, and whoever draws it must say so.
  bool lacksLastBytes(const Asset& asset);

  // `crop` lies inside the image and may be fractional. Filtering reads no pixel that it does not
  // touch. A whole-pixel crop at its own size is an exact copy. Of a large image, little more than
  // the crop is decoded.
  PremultipliedImage resample(const Asset& asset, const Rect& crop, PixelSize size);

  // The whole image. `premultiplied` says that the file's colours already are.
  std::shared_ptr<const PremultipliedImage> pixels(const Asset& asset, bool premultiplied);

  std::shared_ptr<const SpriteAtlas> atlas(const Asset& asset);

  const Limits& limits() const;
  // Of the decoded images that are kept between renders.
  CacheCounts cacheCounts() const;

  // Lets go of the images that were kept only for the render that has just ended.
  void endRender();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace offstage::renderer
