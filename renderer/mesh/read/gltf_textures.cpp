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
  MeshTexture result = image(source, showsAlpha);
  if (texture.sampler < 0) return result;
  const auto& sampler = itemAt(file_.description().samplers, texture.sampler, "samplers");
  result.wrapU = wrapOf(sampler.wrapS);
  result.wrapV = wrapOf(sampler.wrapT);
  result.nearest = sampler.magFilter == kNearestFilter;
  return result;
}

MeshTexture GltfTextures::image(int index, bool showsAlpha) {
  MeshTexture& known = byIndex_[{index, showsAlpha}];
  if (known.image) return known;
  const std::string name = file_.imageName(index);
  known = inContext([&] { return std::string(name); },
                    [&] { return decodeOnce(file_.imageFile(index), showsAlpha); });
  return known;
}

MeshTexture GltfTextures::decodeOnce(std::string_view bytes, bool showsAlpha) {
  file_.budget().chargeTemporary(static_cast<double>(bytes.size()));
  const ImageHeader header = readImageHeader(bytes, file_.limits());
  const bool fits = textureSizeFor(header.size()) == header.size();
  const Digest content = digestOf(digestOfBytes(bytes), fits || showsAlpha, file_.detail());
  MeshTexture& known = byContent_[content];
  if (known.image) return known;
  return known = {.image = std::make_shared<const StraightImage>(decode(bytes, header, showsAlpha)),
                  .content = content};
}

StraightImage GltfTextures::decode(std::string_view bytes, const ImageHeader& header,
                                   bool showsAlpha) {
  const PixelSize full = header.size();
  const PixelSize size = textureSizeFor(full);
  file_.budget().chargeKept(4.0 * static_cast<double>(size.area()));
  ImagePart part{.makesUpEnd = lacksLastBytes(bytes, file_.limits()),
                 .keepsValues = file_.detail() == ModelDetail::Full};
  if (part.makesUpEnd)
    file_.ignore("A texture's file is cut short, so its last pixels are made up");
  if (size == full) return decodeImage(bytes, file_.limits(), part);
  const int spare = std::min(full.width / size.width, full.height / size.height);
  part.shrink = header.largestShrink;
  while (part.shrink > spare) part.shrink /= 2;
  file_.budget().chargeTemporary(4.0 * static_cast<double>(full.area()) /
                                 (part.shrink * part.shrink));
  const Rect whole = header.toShrunk(part.shrink).boundsOf(toRect(full));
  return shrunkTexture(decodeImage(bytes, file_.limits(), part), whole, size, showsAlpha);
}

}  // namespace offstage::renderer
