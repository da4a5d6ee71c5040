#include "renderer/mesh/read/gltf_textures.hpp"

#include <algorithm>

#include "protocol/base/blame.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/ops/resample.hpp"
#include "renderer/mesh/gltf/gltf_checks.hpp"

namespace offstage::renderer {
namespace {

constexpr int kLargestTextureSide = 4096;

// A sampler's values in glTF.
constexpr int kClampToEdge = 33071;
constexpr int kMirroredRepeat = 33648;
constexpr int kNearestFilter = 9728;

// The aspect may change, because texture coordinates are fractions of each side.
PixelSize textureSizeFor(PixelSize size) {
  return {std::min(size.width, kLargestTextureSide), std::min(size.height, kLargestTextureSide)};
}

StraightImage shrunkTexture(StraightImage image, const Rect& whole, PixelSize size,
                            bool showsAlpha) {
  if (!showsAlpha) {
    // The colour under transparent pixels will be seen, and premultiplying would lose it.
    for (size_t at = 3; at < image.bytes.size(); at += 4) image.bytes[at] = 255;
  }
  return unpremultiply(resample(premultiply(std::move(image)), whole, size));
}

MeshTexture::Wrap wrapOf(int mode) {
  if (mode == kClampToEdge) return MeshTexture::Wrap::Clamp;
  if (mode == kMirroredRepeat) return MeshTexture::Wrap::Mirror;
  return MeshTexture::Wrap::Repeat;
}

}  // namespace

MeshTexture GltfTextures::read(int index, bool showsAlpha) {
  const GltfDescription::Texture& texture = itemAt(file_.description().textures, index, "textures");
  const int source = texture.source;
  if (source < 0) {
    file_.ignore("Textures without an image are not shown");
    return {};
  }
  if (texture.sampler < 0) return {image(source, showsAlpha)};
  const auto& sampler = itemAt(file_.description().samplers, texture.sampler, "samplers");
  return {image(source, showsAlpha), wrapOf(sampler.wrapS), wrapOf(sampler.wrapT),
          sampler.magFilter == kNearestFilter};
}

GltfTextures::ImagePtr GltfTextures::image(int index, bool showsAlpha) {
  ImagePtr& known = byIndex_[{index, showsAlpha}];
  if (known) return known;
  const std::string name = file_.imageName(index);
  known = inContext([&] { return std::string(name); },
                    [&] { return decode(file_.imageFile(index), showsAlpha); });
  return known;
}

GltfTextures::ImagePtr GltfTextures::decode(std::string_view bytes, bool showsAlpha) {
  file_.budget().chargeTemporary(static_cast<double>(bytes.size()));
  const ImageHeader header = readImageHeader(bytes, file_.limits());
  const PixelSize full = header.size();
  const PixelSize size = textureSizeFor(full);
  const bool fits = size == full;
  ImagePtr& known = byContent_[digestOf(digestOfBytes(bytes), fits || showsAlpha)];
  if (known) return known;

  file_.budget().chargeKept(4.0 * static_cast<double>(size.area()));
  const bool cut = lacksLastBytes(bytes, file_.limits());
  if (cut) file_.ignore("A texture's file is cut short, so its last pixels are made up");
  if (fits)
    return known = std::make_shared<const StraightImage>(
               decodeImage(bytes, file_.limits(), {.makesUpEnd = cut}));
  const int spare = std::min(full.width / size.width, full.height / size.height);
  int shrink = header.largestShrink;
  while (shrink > spare) shrink /= 2;
  file_.budget().chargeTemporary(4.0 * static_cast<double>(full.area()) / (shrink * shrink));
  const Rect whole = header.toShrunk(shrink).boundsOf({0, 0, 1.0 * full.width, 1.0 * full.height});
  return known = std::make_shared<const StraightImage>(shrunkTexture(
             decodeImage(bytes, file_.limits(), {.shrink = shrink, .makesUpEnd = cut}), whole, size,
             showsAlpha));
}

}  // namespace offstage::renderer
