#include "renderer/resources/images/image_sources.hpp"

#include <cmath>

#include "protocol/base/error.hpp"
#include "protocol/base/spelling.hpp"
#include "protocol/model/document.hpp"
#include "renderer/image/ops/resample.hpp"
#include "renderer/resources/images/load_timer.hpp"
#include "renderer/svg/svg.hpp"

namespace offstage::renderer {

SourceImage ImageSources::sourceOfBitmap(const AssetPtr& asset) {
  const PixelSize size = library_.size(*asset);
  work_.chargeOnce(asset->digest, library_.workToDecode(*asset), "decoding images");
  const auto resample = [this, asset](const Rect& crop, PixelSize to) {
    const LoadTimer timer(ms_);
    return library_.resample(*asset, crop, to);
  };
  return {.digest = asset->digest,
          .size = size,
          .resample = resample,
          .lacksLastBytes = library_.lacksLastBytes(*asset)};
}

// An SVG is presented as a bitmap of about a million pixels a side. Callers then always shrink it,
// and so ask for exactly the size that they draw.
SourceImage ImageSources::sourceOfSvg(const AssetPtr& asset) {
  const double workBefore = work_.repeatedWork();
  const auto svg = namingAsset(
      *asset, [&] { return std::make_shared<const Svg>(asset->bytes, library_.limits(), work_); });
  work_.markUnrepeated(work_.repeatedWork() - workBefore);

  constexpr int kLog2OfLongerSide = 20;
  const Size natural = svg->size();
  const double density =
      std::ldexp(1, kLog2OfLongerSide - std::ilogb(std::max(natural.width, natural.height)));
  const auto pixels = [&](double side) {
    return static_cast<int>(std::max(1.0, std::round(side * density)));
  };
  const Affine toNatural = Affine::scaling(1 / density, 1 / density);
  const auto work = [svg, toNatural](const Rect& crop, PixelSize to) {
    return svg->work(toNatural.boundsOf(crop), to);
  };
  const auto draw = [this, asset, svg, toNatural](const Rect& crop, PixelSize to) {
    const LoadTimer timer(ms_);
    const Rect area = toNatural.boundsOf(crop);
    return namingAsset(*asset, [&] { return svg->draw(area, to); });
  };
  return {.digest = asset->digest,
          .size = {pixels(natural.width), pixels(natural.height)},
          .resample = draw,
          .density = density,
          .vectorWork = work,
          .leftOut = svg->leftOut()};
}

SourceImage ImageSources::sourceOfFile(const AssetPtr& asset) {
  return looksLikeSvg(asset->bytes) ? sourceOfSvg(asset) : sourceOfBitmap(asset);
}

const SourceImage& ImageSources::find(std::string_view src) {
  if (const auto known = files_.find(src); known != files_.end()) return known->second;
  if (src.starts_with(protocol::kTextureScheme)) {
    const auto texture = textures_.find(src.substr(protocol::kTextureScheme.size()));
    if (texture != textures_.end()) return texture->second;
    std::vector<std::string_view> names;
    names.reserve(textures_.size());
    for (const auto& named : textures_) names.push_back(named.first);
    std::ranges::sort(names);
    throw Error(ErrorCode::AssetNotFound,
                quote(src) + " is not among the document's textures" +
                    didYouMean(nearestName(src.substr(protocol::kTextureScheme.size()), names)));
  }
  const LoadTimer timer(ms_);
  const AssetPtr& file = assets_.load(src);
  const bool isSvg = looksLikeSvg(file->bytes);
  if (!isSvg && looksLikeAtlas(file->bytes)) atlasFrames_.refuseAsImage(*file);
  return files_.emplace(src, isSvg ? sourceOfSvg(file) : sourceOfBitmap(file)).first->second;
}

const SourceImage& ImageSources::findPlaying(std::string_view src, std::optional<bool> play) {
  const SourceImage& still = find(src);
  if (!play.value_or(src == playsUnasked_) || src.starts_with(protocol::kTextureScheme))
    return still;
  return playing_.try_emplace(src, assets_.load(src), still, library_.limits(), ms_)
      .first->second.at(time_, work_);
}

void ImageSources::setTime(double time, std::string_view playsUnasked) {
  time_ = time;
  playsUnasked_ = playsUnasked;
}

void ImageSources::setTexture(std::string_view name, PremultipliedImage image, double pixelRatio,
                              const Digest& commands) {
  const auto pixels = std::make_shared<const PremultipliedImage>(std::move(image));
  const Digest bytes = digestOfVector(pixels->bytes);
  textures_[name] = {
      digestOf(bytes, pixels->size()), pixels->size(),
      [pixels](const Rect& crop, PixelSize to) { return resample(*pixels, crop, to); }, pixelRatio};
  textures_[name].commands = commands;
}

}  // namespace offstage::renderer
