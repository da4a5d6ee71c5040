#include "renderer/resources/model_sources.hpp"

#include "protocol/base/blame.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/support/stopwatch.hpp"

namespace offstage::renderer {
namespace {

constexpr int kLargestMeshTexture = 4096;
constexpr double kInlineWorkPerCorner = 20;

bool isInFile(const protocol::Mesh& mesh) { return mesh.positions.empty() && mesh.src; }

}  // namespace

std::shared_ptr<const StraightImage> ModelSources::textureOf(std::string_view src) {
  const SourceImage& image = images_.find(src);
  const int width = image.size.width;
  const int height = image.size.height;
  const PixelSize size{std::min(width, kLargestMeshTexture), std::min(height, kLargestMeshTexture)};
  work_.chargeOnce(digestOf("mesh texture", image.digest), 4.0 * image.size.area(),
                   "making textures");
  return textures_.get(image.digest, [&] {
    return unpremultiply(image.resample({0, 0, 1.0 * width, 1.0 * height}, size));
  });
}

std::shared_ptr<const Model> ModelSources::find(const protocol::Mesh& mesh, Place place) {
  return blame(place, "src", [&]() -> std::shared_ptr<const Model> {
    if (!isInFile(mesh)) {
      work_.charge(kInlineWorkPerCorner * mesh.indices.size(), "building inline meshes");
      return std::make_shared<Model>(inlineModel(mesh, mesh.src ? textureOf(*mesh.src) : nullptr));
    }
    Stopwatch stopwatch;
    auto model = library_.load(*mesh.src, images_.assets(), work_);
    ms_ += stopwatch.lap();
    return model;
  });
}

std::string_view ModelSources::nameOf(const protocol::Mesh& mesh) {
  if (!isInFile(mesh)) return {};
  return images_.assets().load(*mesh.src)->name;
}

}  // namespace offstage::renderer
