#include "renderer/resources/particle_sources.hpp"

#include <cmath>

namespace offstage::renderer {
namespace {

// Null if the file is not there and `mayBeMissing`.
template <typename Find>
auto unlessMissing(bool mayBeMissing, const Find& find) -> decltype(&find()) {
  try {
    return &find();
  } catch (const Error& error) {
    const bool missing = error.code == ErrorCode::AssetNotFound ||
                         error.code == ErrorCode::AssetForbidden ||
                         error.code == ErrorCode::FetchFailed;
    if (!missing || !mayBeMissing) throw;
    return nullptr;
  }
}

PremultipliedImage drawSoftDot(const Rect& /*crop*/, PixelSize size) {
  PremultipliedImage image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Vec2 fromMiddle{(2 * x + 1.0) / size.width - 1, (2 * y + 1.0) / size.height - 1};
      const double inside = std::max(0.0, 1 - fromMiddle.dot(fromMiddle));
      std::fill_n(image.at(x, y), 4, static_cast<uint8_t>(std::lround(255 * inside * inside)));
    }
  }
  return image;
}

}  // namespace

ParticleSources::ParticleSources(const protocol::Document& document, ImageSources& images,
                                 const Limits& limits, WorkMeter& work)
    : images_(images),
      limits_(limits),
      work_(work),
      hasTime_(document.frames || document.picture.place.member("time") != document.picture.place) {
}

ParticleSources::Opened& ParticleSources::open(std::string_view src) {
  if (const auto known = files_.find(src); known != files_.end()) return known->second;
  const AssetPtr& asset = images_.assets().load(src);
  work_.chargeOnce(digestOf(asset->digest, protocol::kMostParticles),
                   static_cast<double>(asset->bytes.size()), "reading particles");
  ParticleFile file =
      namingAsset(*asset, [&] { return readParticleFile(asset->bytes); }, "particles");
  return files_[src] = {asset, std::move(file)};
}

protocol::Emitter ParticleSources::emitterOf(const protocol::Particles& fields, Place place) {
  if (!fields.src) return renderer::emitterOf({}, fields.settings);
  return blame(place, "src", [&] {
    const Opened& opened = open(*fields.src);
    const auto complete = [&] { return renderer::emitterOf(opened.file, fields.settings); };
    return namingAsset(*opened.asset, complete, "particles");
  });
}

// As in the engine, a file that is named comes before an image that is embedded.
const SourceImage& ParticleSources::textureOf(const protocol::Particles& fields, Place place) {
  const std::string_view embedded = fields.textureImageData.value_or("");
  if (fields.textureFileName) {
    const SourceImage* named = blame(place, "textureFileName", [&] {
      return unlessMissing(!embedded.empty(), [&]() -> const SourceImage& {
        return images_.find(*fields.textureFileName);
      });
    });
    if (named != nullptr) return *named;
  }
  if (!embedded.empty()) {
    return *blame(place, "textureImageData", [&] { return &embeddedTexture(embedded); });
  }
  if (!fields.src) return softDot();
  return *blame(place, "src", [&] {
    Opened& opened = open(*fields.src);
    const auto find = [&] { return &textureIn(*fields.src, opened.file); };
    if (opened.texture == nullptr) opened.texture = namingAsset(*opened.asset, find, "particles");
    return opened.texture;
  });
}

const SourceImage& ParticleSources::textureIn(std::string_view src, const ParticleFile& file) {
  const std::string_view written = file.textureFileName;
  const bool embeds = !file.textureImageData.empty();
  const auto beside = [&](std::string_view name, bool mayBeMissing) {
    return unlessMissing(
        mayBeMissing, [&]() -> const AssetPtr& { return images_.assets().loadBeside(src, name); });
  };
  // Editors write the path that the image had on their machine, and the engine drops its folders.
  const std::string_view bare = written.substr(written.find_last_of("/\\") + 1);
  const AssetPtr* named = nullptr;
  if (bare != written && !bare.empty()) named = beside(written, true);
  if (named == nullptr && !bare.empty()) named = beside(bare, embeds);
  if (named == nullptr) return embeds ? embeddedTexture(file.textureImageData) : softDot();
  return textures_.try_emplace((*named)->digest, images_.sourceOfBitmap(*named)).first->second;
}

const SourceImage& ParticleSources::embeddedTexture(std::string_view base64) {
  const Digest key = digestOfBytes(base64);
  if (const auto known = textures_.find(key); known != textures_.end()) return known->second;
  auto asset = std::make_shared<Asset>();
  asset->name = "textureImageData";
  asset->bytes = unpackTexture(base64, limits_.maxBody);
  work_.chargeOnce(key, static_cast<double>(asset->bytes.size()), "unpacking a particle's texture");
  asset->digest = digestOfBytes(asset->bytes);
  return textures_[key] = images_.sourceOfBitmap(asset);
}

const SourceImage& ParticleSources::softDot() {
  const Digest key = digestOfBytes("a soft dot");
  return textures_.try_emplace(key, SourceImage{key, {128, 128}, drawSoftDot}).first->second;
}

}  // namespace offstage::renderer
