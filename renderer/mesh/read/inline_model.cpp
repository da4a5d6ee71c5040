#include "renderer/mesh/read/inline_model.hpp"

#include <algorithm>

#include "protocol/base/assert.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/mesh/primitive.hpp"

namespace offstage::renderer {
namespace {

std::array<float, 3> narrowed(const protocol::Vec3& vector) {
  return {static_cast<float>(vector[0]), static_cast<float>(vector[1]),
          static_cast<float>(vector[2])};
}

// An image that is not tiled is clamped, or its opposite edge would bleed in.
MeshTexture::Wrap wrapFor(const std::vector<Vec2>& uvs, double Vec2::* axis) {
  const auto isOutside = [&](Vec2 uv) { return uv.*axis < 0 || uv.*axis > 1; };
  return std::ranges::any_of(uvs, isOutside) ? MeshTexture::Wrap::Repeat : MeshTexture::Wrap::Clamp;
}

}  // namespace

Model inlineModel(const protocol::Mesh& mesh, std::shared_ptr<const StraightImage> texture) {
  OFFSTAGE_ASSERT(mesh.indices.empty() || std::ranges::max(mesh.indices) < mesh.positions.size());
  OFFSTAGE_ASSERT(mesh.normals.empty() || mesh.normals.size() >= mesh.positions.size());
  OFFSTAGE_ASSERT(mesh.uvs.empty() || mesh.uvs.size() >= mesh.positions.size());
  auto primitive = std::make_shared<Primitive>();
  const std::vector<uint32_t> chosen =
      chooseVertices(*primitive, mesh.indices, mesh.normals.empty());
  primitive->vertices.reserve(chosen.size());
  for (const uint32_t source : chosen) {
    MeshVertex& vertex = primitive->vertices.emplace_back();
    vertex.position = narrowed(mesh.positions[source]);
    if (!mesh.normals.empty()) vertex.normal = narrowed(mesh.normals[source]);
    if (mesh.uvs.empty()) continue;
    vertex.baseUv = {static_cast<float>(mesh.uvs[source].x),
                     static_cast<float>(mesh.uvs[source].y)};
  }
  finishPrimitive(*primitive);

  Model model;
  model.bytes = chosen.size() * sizeof(MeshVertex) + mesh.indices.size() * sizeof(uint32_t) +
                (texture ? texture->byteSize() : 0);
  MeshMaterial& material = primitive->material;
  material.doubleSided = true;
  if (texture && !isOpaque(*texture)) material.alpha = MeshMaterial::Alpha::Blended;
  material.baseTexture = {std::move(texture), wrapFor(mesh.uvs, &Vec2::x),
                          wrapFor(mesh.uvs, &Vec2::y)};
  model.parts.push_back({std::move(primitive), kUnmoved});
  return model;
}

}  // namespace offstage::renderer
