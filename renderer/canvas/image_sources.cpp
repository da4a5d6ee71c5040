#include "renderer/canvas/image_sources.hpp"

#include "protocol/error.hpp"
#include "protocol/spelling.hpp"
#include "renderer/image/resample.hpp"
#include "renderer/support/stopwatch.hpp"

namespace offstage {
namespace {

constexpr double kDecodeWorkPerPixel = 3;

}  // namespace

SourceImage ImageSources::sourceOf(const AssetPtr& asset) {
  const PixelSize size = library_.size(*asset);
  work_.chargeOnce(asset->digest, kDecodeWorkPerPixel * static_cast<double>(size.area()),
                   "decoding images");
  return {asset->digest, size, [this, asset](const Rect& crop, PixelSize to) {
            Stopwatch stopwatch;
            PremultipliedImage image = library_.resample(*asset, crop, to);
            ms_ += stopwatch.lap();
            return image;
          }};
}

const SourceImage& ImageSources::find(std::string_view src) {
  if (const auto known = files_.find(src); known != files_.end()) return known->second;
  if (src.starts_with(kTexturePrefix)) {
    const auto texture = textures_.find(src.substr(kTexturePrefix.size()));
    if (texture != textures_.end()) return texture->second;
    std::vector<std::string_view> names;
    names.reserve(textures_.size());
    for (const auto& named : textures_) names.push_back(named.first);
    std::ranges::sort(names);
    throw Error(ErrorCode::AssetNotFound,
                quote(src) + " is not among the document's textures" +
                    didYouMean(nearestName(src.substr(kTexturePrefix.size()), names)));
  }
  Stopwatch stopwatch;
  const AssetPtr& file = assets_.load(src);
  if (looksLikeAtlas(file->bytes)) refuseAtlasAsImage(*file);
  const SourceImage& source = files_.emplace(src, sourceOf(file)).first->second;
  ms_ += stopwatch.lap();
  return source;
}

void ImageSources::setTexture(std::string_view name, PremultipliedImage image, double pixelRatio) {
  const auto pixels = std::make_shared<const PremultipliedImage>(std::move(image));
  const Digest bytes =
      digestOfBytes({reinterpret_cast<const char*>(pixels->bytes.data()), pixels->byteSize()});
  textures_[name] = {
      digestOf(bytes, pixels->size()), pixels->size(),
      [pixels](const Rect& crop, PixelSize to) { return resample(*pixels, crop, to); }, pixelRatio};
}

}  // namespace offstage
