#include "renderer/resources/model_sources.hpp"

#include "protocol/base/blame.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/mesh/read/inline_model.hpp"
#include "renderer/support/stopwatch.hpp"

namespace offstage::renderer {
namespace {

constexpr int kLargestMeshTexture = 4096;
constexpr double kInlineWorkPerCorner = 20;

bool isInFile(const protocol::Mesh& mesh) { return mesh.positions.empty() && mesh.src; }

}  // namespace

std::shared_ptr<const StraightImage> ModelSources::textureOf(std::string_view src,
                                                             const TextureSizer& sizer) {
  const SourceImage& image = images_.find(src);
  const bool isVector = image.vectorWork != nullptr;
  if (isVector && !sizer) return nullptr;
  const PixelSize wanted = isVector ? sizer() : image.size;
  const PixelSize size{std::min(wanted.width, kLargestMeshTexture),
                       std::min(wanted.height, kLargestMeshTexture)};
  const Rect whole = toRect(image.size);
  const Digest key = digestOf("mesh texture", image.digest, size);
  const double work =
      isVector ? image.workToResample(whole, size) + 4.0 * size.area() : 4.0 * image.size.area();
  work_.chargeOnce(key, work, "making textures");
  return textures_.get(key, [&] {
    // Drawing an SVG can cost far more than its pixels, which each use pays for.
    if (isVector && !drawn_.insert(key).second) work_.charge(work, "making textures");
    return unpremultiply(image.resample(whole, size));
  });
}

std::shared_ptr<const Model> ModelSources::find(const protocol::Mesh& mesh, Place place,
                                                const TextureSizer& sizer) {
  return blame(place, "src", [&]() -> std::shared_ptr<const Model> {
    if (!isInFile(mesh)) {
      work_.charge(kInlineWorkPerCorner * mesh.indices.size(), "building inline meshes");
      return std::make_shared<Model>(
          inlineModel(mesh, mesh.src ? textureOf(*mesh.src, sizer) : nullptr));
    }
    Stopwatch stopwatch;
    if (mesh.pose) {
      const RiggedModel rigged = library_.loadRigged(*mesh.src, images_.assets(), work_, detail_);
      ms_ += stopwatch.lap();
      return poses_.find(rigged, *mesh.pose, place, !sizer);
    }
    auto model = library_.load(*mesh.src, images_.assets(), work_, detail_);
    ms_ += stopwatch.lap();
    return model;
  });
}

const SourceImage* ModelSources::imageOf(const protocol::Mesh& mesh) {
  return mesh.src && !isInFile(mesh) ? &images_.find(*mesh.src) : nullptr;
}

std::string_view ModelSources::nameOf(const protocol::Mesh& mesh) {
  if (!isInFile(mesh)) return {};
  return images_.assets().load(*mesh.src)->name;
}

}  // namespace offstage::renderer
