#include "renderer/mesh/read/gltf_primitive.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "protocol/base/assert.hpp"
#include "renderer/mesh/gltf/gltf_accessor.hpp"
#include "renderer/mesh/gltf/gltf_checks.hpp"
#include "renderer/mesh/gltf/gltf_draco.hpp"
#include "renderer/mesh/primitive.hpp"
#include "renderer/mesh/read/gltf_material.hpp"

namespace offstage::renderer {
namespace {

// Which entry of a list, strip or fan is this corner of this triangle.
size_t entryOfCorner(GltfMode mode, size_t triangle, size_t corner) {
  if (mode == GltfMode::Triangles) return 3 * triangle + corner;
  if (mode == GltfMode::TriangleFan) return corner == 0 ? 0 : triangle + corner;
  const bool swapped = triangle % 2 == 1 && corner > 0;  // A strip alternates its winding.
  return triangle + (swapped ? 3 - corner : corner);
}

// Three vertex numbers for each triangle.
std::vector<uint32_t> readCorners(GltfFile& file, const GltfDescription::Primitive& source,
                                  size_t vertexCount) {
  std::optional<GltfAccessor> indices;
  if (source.indices >= 0) indices.emplace(file, source.indices, "indices", 1, 1);
  if (indices && !indices->holdsIntegers()) {
    throw damagedModel(
        fmt::format("accessors[{}] (indices) does not hold unsigned integers", source.indices));
  }
  const size_t entries = indices ? indices->size() : vertexCount;
  if (entries < 3) return {};
  const size_t triangles = source.mode == GltfMode::Triangles ? entries / 3 : entries - 2;
  file.budget().chargeKept(static_cast<double>(3 * triangles * sizeof(uint32_t)));
  std::vector<uint32_t> corners(3 * triangles);
  for (size_t i = 0; i < corners.size(); ++i) {
    const size_t entry = entryOfCorner(source.mode, i / 3, i % 3);
    corners[i] = indices ? static_cast<uint32_t>((*indices)[entry].x) : entry;
    if (corners[i] >= vertexCount) {
      throw damagedModel(fmt::format("accessors[{}] holds the index {}, but there are {} vertices",
                                     source.indices, corners[i], vertexCount));
    }
  }
  return corners;
}

// Exporters do write NaN for the coordinates and colours of degenerate faces.
float finiteOrZero(double value) {
  return std::abs(value) <= kLargestNumber ? static_cast<float>(value) : 0;
}

// Copies attributes from the chosen source vertices into a primitive's own.
class GltfVertexReader {
 public:
  GltfVertexReader(GltfFile& file, size_t sourceCount, std::vector<uint32_t> chosen)
      : file_(file), sourceCount_(sourceCount), chosen_(std::move(chosen)) {
    file.budget().chargeKept(static_cast<double>(chosen_.size() * sizeof(MeshVertex)));
    vertices.resize(chosen_.size());
  }

  void readPositions(const GltfAccessor& positions) {
    OFFSTAGE_ASSERT(positions.size() >= sourceCount_);
    for (size_t i = 0; i < chosen_.size(); ++i) {
      const glm::vec4 position(positions[chosen_[i]]);
      vertices[i].position = {position.x, position.y, position.z};
      if (!std::isfinite(position.x) || !std::isfinite(position.y) || !std::isfinite(position.z)) {
        throw damagedModel(fmt::format("the position of vertex {} is not finite", chosen_[i]));
      }
    }
  }

  void readNormals(int accessor) {
    if (accessor < 0) return;
    const GltfAccessor normals = open(accessor, "NORMAL", 3, 3);
    for (size_t i = 0; i < chosen_.size(); ++i) {
      const glm::vec4 normal(normals[chosen_[i]]);
      vertices[i].normal = {normal.x, normal.y, normal.z};
    }
  }

  void readColors(int accessor) {
    if (accessor < 0) return;
    const GltfAccessor colors = open(accessor, "COLOR_0", 3, 4);
    for (size_t i = 0; i < chosen_.size(); ++i) {
      const glm::dvec4 color = colors[chosen_[i]];
      for (int c = 0; c < 4; ++c)
        vertices[i].color[c] = std::clamp(finiteOrZero(color[c]), 0.F, 1.F);
    }
  }

  std::vector<std::array<float, 4>> readTangents(int accessor) {
    if (accessor < 0) return {};
    const GltfAccessor stored = open(accessor, "TANGENT", 3, 4);
    file_.budget().chargeKept(static_cast<double>(chosen_.size() * sizeof(std::array<float, 4>)));
    std::vector<std::array<float, 4>> tangents;
    tangents.reserve(chosen_.size());
    for (const uint32_t source : chosen_) {
      const glm::dvec4 tangent = stored[source];
      const auto [x, y, z] = unitOrZero(tangent);
      tangents.push_back({x, y, z, tangent.w < 0 ? -1.F : 1.F});
    }
    return tangents;
  }

  void readUvs(const UvSource& source, std::array<float, 2> MeshVertex::* field) {
    forEachUv(source, [&](size_t i, float u, float v) { vertices[i].*field = {u, v}; });
  }

  std::vector<std::array<float, 6>> readMoreUvs(const std::vector<UvSource>& sources) {
    if (sources.empty()) return {};
    file_.budget().chargeKept(static_cast<double>(chosen_.size() * sizeof(std::array<float, 6>)));
    std::vector<std::array<float, 6>> uvs(chosen_.size());
    for (size_t set = 0; set < sources.size(); ++set) {
      forEachUv(sources[set], [&](size_t i, float u, float v) {
        uvs[i].at(2 * set) = u;
        uvs[i].at(2 * set + 1) = v;
      });
    }
    return uvs;
  }

  const std::vector<uint32_t>& chosen() const { return chosen_; }

  std::vector<MeshVertex> vertices;

 private:
  template <typename Use>
  void forEachUv(const UvSource& source, const Use& use) const {
    if (source.accessor < 0) return;
    const GltfAccessor uvs = open(source.accessor, "TEXCOORD", 2, 2);
    for (size_t i = 0; i < chosen_.size(); ++i) {
      const glm::dvec4 stored = uvs[chosen_[i]];
      const Vec2 uv = source.transform.apply({stored.x, stored.y});
      use(i, finiteOrZero(uv.x), finiteOrZero(uv.y));
    }
  }

  GltfAccessor open(int index, std::string_view use, int fewest, int most) const {
    GltfAccessor accessor(file_, index, use, fewest, most);
    if (accessor.size() >= sourceCount_) return accessor;
    throw damagedModel(fmt::format("accessors[{}] ({}) has {} elements, but there are {} positions",
                                   index, use, accessor.size(), sourceCount_));
  }

  GltfFile& file_;
  size_t sourceCount_;
  std::vector<uint32_t> chosen_;
};

bool isMadeOfTriangles(GltfFile& file, GltfMode mode) {
  if (mode > GltfMode::TriangleFan) {
    throw damagedModel(
        fmt::format("a primitive has the mode {}; the modes are 0 to 6", static_cast<int>(mode)));
  }
  if (mode >= GltfMode::Triangles) return true;
  file.ignore(mode == GltfMode::Points ? "Points are not shown" : "Lines are not shown");
  return false;
}

}  // namespace

GltfPrimitive readGltfPrimitive(GltfFile& file, GltfTextures& textures,
                                const GltfDescription::Primitive& source, const GltfMeshUse& use) {
  const int positionAccessor = source.attribute("POSITION");
  if (!isMadeOfTriangles(file, source.mode) || positionAccessor < 0) return {};
  GltfDecodedPrimitive decoded(file, source);
  const GltfAccessor positions(file, positionAccessor, "POSITION", 3, 3);
  std::vector<uint32_t> corners =
      decoded.isCompressed() ? decoded.takeCorners() : readCorners(file, source, positions.size());
  if (corners.empty()) return {};

  const auto [lowest, highest] = std::ranges::minmax(corners);
  file.budget().chargeTemporary((highest - lowest + 1.0) * sizeof(uint32_t));
  file.budget().chargeKept(sizeof(Primitive));
  Primitive primitive;
  const int normalAccessor = source.attribute("NORMAL");
  GltfVertexReader reader(file, positions.size(),
                          chooseVertices(primitive, std::move(corners), normalAccessor < 0));
  reader.readPositions(positions);
  reader.readNormals(normalAccessor);
  reader.readColors(source.attribute("COLOR_0"));
  GltfMaterial material = readGltfMaterial(file, textures, source);
  reader.readUvs(material.baseUv, &MeshVertex::baseUv);
  reader.readUvs(material.emissiveUv, &MeshVertex::emissiveUv);
  primitive.moreUvs = reader.readMoreUvs(material.moreUvs);
  // As glTF specifies, tangents count only beside normals.
  if (material.material.normalTexture.image && normalAccessor >= 0) {
    primitive.tangents = reader.readTangents(source.attribute("TANGENT"));
  }
  primitive.vertices = std::move(reader.vertices);
  primitive.material = std::move(material.material);
  return deformGltfPrimitive(file, source, reader.chosen(), use, std::move(primitive));
}

}  // namespace offstage::renderer
