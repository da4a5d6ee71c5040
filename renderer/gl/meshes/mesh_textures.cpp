#include "renderer/gl/meshes/mesh_textures.hpp"

#include <set>

namespace offstage::renderer {
namespace {

size_t bytesWithMipmaps(const StraightImage& image) { return image.byteSize() / 3 * 4; }

size_t meshTextureBytesOf(const Frame& frame) {
  std::set<const void*> seen;
  size_t bytes = 0;
  for (const Object3d& object : frame.objects3d) {
    for (const MeshMap& map : mapsOf(object)) {
      if (map.texture == nullptr || !seen.insert(map.texture->image.get()).second) continue;
      bytes += bytesWithMipmaps(*map.texture->image);
    }
    const EnvironmentMap* environment =
        object.lighting ? object.lighting->environment.get() : nullptr;
    if (environment != nullptr && seen.insert(environment).second) bytes += environment->byteSize();
  }
  return bytes;
}

// Not glGenerateMipmap: llvmpipe encodes sRGB with an approximate square root, which differs
// between makers of processors.
GlObject uploadWithMipmaps(const StraightImage& image, const Mipmaps& mipmaps, bool srgb) {
  GlObject texture = makeTexture();
  glBindTexture(GL_TEXTURE_2D, texture.name());
  int level = 0;
  const auto add = [&](const StraightImage& each) {
    glTexImage2D(GL_TEXTURE_2D, level++, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, each.width, each.height,
                 0, GL_RGBA, GL_UNSIGNED_BYTE, each.bytes.data());
  };
  add(image);
  std::ranges::for_each(mipmaps.levels, add);
  return texture;
}

UploadedTexture uploadEnvironment(const EnvironmentMap& map) {
  GlObject texture = makeTexture();
  glBindTexture(GL_TEXTURE_RECTANGLE, texture.name());
  glTexImage2D(GL_TEXTURE_RECTANGLE, 0, GL_RGB9_E5, map.size.width, map.size.height, 0, GL_RGB,
               GL_UNSIGNED_INT_5_9_9_9_REV, map.texels.data());
  return {std::move(texture), map.byteSize()};
}

}  // namespace

void setSampling(const MeshTexture& texture) {
  const auto wrapOf = [](MeshTexture::Wrap wrap) {
    return std::array{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT}[static_cast<size_t>(wrap)];
  };
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrapOf(texture.wrapU));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrapOf(texture.wrapV));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, texture.nearest ? GL_NEAREST : GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

MeshTextures::MeshTextures(const Frame& frame, MeshTextureCaches& caches)
    : caches_(caches), keepsUploads_(meshTextureBytesOf(frame) < caches.roomForUploads) {}

MeshTextures::TexturePtr MeshTextures::upload(const MeshMap& map, int copy) {
  const StraightImage& straight = *map.texture->image;
  const bool hasDigest = map.texture->content != Digest{};
  const Digest key = digestOf(hasDigest ? map.texture->content : digestOfVector(straight.bytes),
                              straight.size(), map.encoding);
  const auto make = [&] {
    std::optional<StraightImage> premultiplied;
    if (map.encoding == MeshMap::Encoding::PremultipliedSrgb) {
      premultiplied = premultipliedInLinearLight(straight);
    }
    const StraightImage& image = premultiplied ? *premultiplied : straight;
    const bool srgb = map.encoding != MeshMap::Encoding::Linear;
    const auto halve = [&] { return makeMipmaps(image, srgb); };
    const auto mipmaps =
        keepsUploads_ ? std::make_shared<const Mipmaps>(halve()) : caches_.mipmaps.get(key, halve);
    return UploadedTexture{uploadWithMipmaps(image, *mipmaps, srgb), bytesWithMipmaps(image)};
  };
  return keepsUploads_ ? caches_.uploads.get(digestOf(key, copy), make)
                       : std::make_shared<const UploadedTexture>(make());
}

void MeshTextures::bind(const MeshMap& map, std::span<const MeshMap> others, int unit) {
  // A texture holds its own sampling, so an image that is sampled in two ways needs a copy.
  const MeshTexture& own = *map.texture;
  const bool clashes = std::ranges::any_of(others, [&](const MeshMap& other) {
    return other.texture != nullptr && other.upload() == map.upload() &&
           samplingOf(*other.texture) != samplingOf(own);
  });
  const int copy = clashes ? unit : 0;
  glActiveTexture(GL_TEXTURE0 + unit);
  TexturePtr& uploaded = images_[{own.image.get(), map.encoding, copy}];
  if (!uploaded) uploaded = upload(map, copy);
  glBindTexture(GL_TEXTURE_2D, uploaded->texture.name());
  setSampling(own);
}

void MeshTextures::bind(const EnvironmentMap& environment, int unit) {
  glActiveTexture(GL_TEXTURE0 + unit);
  // A frame has one environment.
  if (!environment_)
    environment_ =
        caches_.uploads.get(environment.content, [&] { return uploadEnvironment(environment); });
  glBindTexture(GL_TEXTURE_RECTANGLE, environment_->texture.name());
}

}  // namespace offstage::renderer
