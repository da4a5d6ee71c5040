#include "renderer/mesh/pose/deformer.hpp"

#include <algorithm>
#include <cfloat>
#include <glm/gtc/type_ptr.hpp>

#include "protocol/base/error.hpp"
#include "renderer/mesh/primitive.hpp"

namespace offstage::renderer {
namespace {

template <size_t kSize>
void addOffset(std::array<float, kSize>& numbers, const MorphOffset& offset, float weight) {
  for (size_t i = 0; i < kSize; ++i) numbers[i] += weight * offset.by[static_cast<int>(i)];
}

void morph(Primitive& primitive, const MorphTarget& target, float weight) {
  std::vector<MeshVertex>& vertices = primitive.vertices;
  for (const MorphOffset& offset : target.positions) {
    addOffset(vertices[offset.vertex].position, offset, weight);
  }
  for (const MorphOffset& offset : target.normals) {
    addOffset(vertices[offset.vertex].normal, offset, weight);
  }
  for (const MorphOffset& offset : target.tangents) {
    addOffset(primitive.tangents[offset.vertex], offset, weight);
  }
  for (const MorphOffset& offset : target.colors) {
    addOffset(vertices[offset.vertex].color, offset, weight);
  }
}

glm::dvec3 firstThreeOf(const float* numbers) { return glm::make_vec3(numbers); }

// Returns whether the transform mirrors the vertex.
bool moveVertex(Primitive& primitive, size_t index, const glm::dmat4x3& transform) {
  MeshVertex& vertex = primitive.vertices[index];
  const glm::vec3 place(transform * glm::dvec4(firstThreeOf(vertex.position.data()), 1));
  vertex.position = {place.x, place.y, place.z};
  // The cofactors, unlike the inverse, exist for a flattened joint too.
  const glm::dmat3 linear(transform);
  const glm::dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                             glm::cross(linear[0], linear[1]));
  const bool mirrored = glm::dot(linear[0], cofactors[0]) < 0;
  const glm::dvec3 normal = cofactors * firstThreeOf(vertex.normal.data());
  vertex.normal = unitOrZero(mirrored ? -normal : normal);
  if (!primitive.tangents.empty()) {
    std::array<float, 4>& tangent = primitive.tangents[index];
    std::ranges::copy(unitOrZero(linear * firstThreeOf(tangent.data())), tangent.begin());
    if (mirrored) tangent[3] = -tangent[3];
  }
  return mirrored;
}

void followJoints(Primitive& primitive, const Deformer& deformer, const JointTransforms& joints) {
  std::vector<uint8_t> mirrored(primitive.vertices.size());
  for (size_t i = 0; i < mirrored.size(); ++i) {
    mirrored[i] = moveVertex(primitive, i, blendedTransform(deformer.influencesOn(i), joints));
  }
  if (std::ranges::find(mirrored, 1) == mirrored.end()) return;
  // A mirror image winds the other way.
  for (size_t first = 0; first < primitive.indices.size(); first += 3) {
    uint32_t* corners = &primitive.indices[first];
    if (mirrored[corners[0]] + mirrored[corners[1]] + mirrored[corners[2]] >= 2) {
      std::swap(corners[1], corners[2]);
    }
  }
}

void checkDeformed(Primitive& primitive) {
  for (MeshVertex& vertex : primitive.vertices) {
    if (!std::ranges::all_of(vertex.position, [](float x) { return std::abs(x) <= FLT_MAX; })) {
      throw Error(ErrorCode::InvalidAsset, "it puts a vertex at no finite place");
    }
    for (float& part : vertex.color) part = part > 0 ? std::min(part, 1.F) : 0;
  }
  for (std::array<float, 4>& tangent : primitive.tangents) {
    std::ranges::copy(unitOrZero(firstThreeOf(tangent.data())), tangent.begin());
    tangent[3] = tangent[3] < 0 ? -1 : 1;
  }
}

}  // namespace

glm::dmat4x3 blendedTransform(std::span<const JointInfluence> influences,
                              const JointTransforms& joints) {
  if (influences.size() == 1) return joints[influences.front().joint];
  glm::dmat4x3 sum(0);
  double total = 0;
  for (const auto [joint, weight] : influences) {
    sum += joints[joint] * static_cast<double>(weight);
    total += weight;
  }
  return sum * (1 / total);
}

size_t bytesOfGeometry(const Primitive& primitive) {
  const auto bytesIn = [](const auto& items) { return std::span(items).size_bytes(); };
  return sizeof(Primitive) + bytesIn(primitive.vertices) + bytesIn(primitive.tangents) +
         bytesIn(primitive.moreUvs) + bytesIn(primitive.indices);
}

double workToDeform(const Deformer& deformer, std::span<const double> weights) {
  constexpr size_t kWorkPerVertex = 16;
  size_t work = kWorkPerVertex * deformer.bind.vertices.size() + deformer.bind.indices.size() +
                2 * deformer.influences.size() + deformer.targets.size();
  for (size_t i = 0; i < std::min(weights.size(), deformer.targets.size()); ++i) {
    const auto& [positions, normals, tangents, colors] = deformer.targets[i];
    if (weights[i] == 0) continue;
    work += positions.size() + normals.size() + tangents.size() + colors.size();
  }
  return static_cast<double>(work);
}

Primitive deformed(const Deformer& deformer, std::span<const double> weights,
                   const JointTransforms& joints) {
  Primitive primitive = deformer.bind;
  for (size_t i = 0; i < std::min(weights.size(), deformer.targets.size()); ++i) {
    if (weights[i] != 0) morph(primitive, deformer.targets[i], static_cast<float>(weights[i]));
  }
  if (deformer.skin >= 0) followJoints(primitive, deformer, joints);
  checkDeformed(primitive);
  finishPrimitive(primitive);
  return primitive;
}

}  // namespace offstage::renderer
