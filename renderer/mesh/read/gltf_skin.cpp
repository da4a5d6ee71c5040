#include "renderer/mesh/read/gltf_skin.hpp"

#include <algorithm>
#include <cfloat>
#include <glm/gtc/type_ptr.hpp>

#include "renderer/mesh/gltf/gltf_accessor.hpp"
#include "renderer/mesh/gltf/gltf_checks.hpp"
#include "renderer/mesh/primitive.hpp"

namespace offstage::renderer {
namespace {

// A mesh is of use without its skin, so damage to that is only a warning. False if there was any.
template <typename Step>
bool trySkinStep(GltfFile& file, const Step& step) {
  try {
    step();
    return true;
  } catch (const Error& error) {
    if (error.code != ErrorCode::InvalidAsset) throw;
    file.ignoreSkin(error.detail);
    return false;
  }
}

// Four joints and their weights for each vertex.
struct Influences {
  GltfAccessor joints;
  GltfAccessor weights;
};

std::vector<Influences> influencesOf(GltfFile& file, const GltfDescription::Primitive& source,
                                     size_t vertexCount) {
  std::vector<Influences> sets;
  while (true) {
    const int joints = source.attribute(fmt::format("JOINTS_{}", sets.size()));
    const int weights = source.attribute(fmt::format("WEIGHTS_{}", sets.size()));
    if (joints < 0 || weights < 0) return sets;
    sets.push_back({{file, joints, "JOINTS", 4, 4}, {file, weights, "WEIGHTS", 4, 4}});
    if (std::min(sets.back().joints.size(), sets.back().weights.size()) < vertexCount) {
      throw damagedModel("a primitive has fewer joints or weights than positions");
    }
  }
}

const glm::dmat4& jointAt(const JointTransforms& joints, double number) {
  if (number >= 0 && number < static_cast<double>(joints.size())) {
    return joints[static_cast<size_t>(number)];
  }
  throw damagedModel(
      fmt::format("a vertex follows joint {}, but its skin has {} joints", number, joints.size()));
}

// Exporters write weights that do not add up to 1, and vertices with none. As in three.js, those
// are scaled, and these follow their first joint.
glm::dmat4 blendedTransform(std::span<const Influences> sets, uint32_t vertex,
                            const JointTransforms& joints) {
  glm::dmat4 sum(0);
  double total = 0;
  for (const Influences& set : sets) {
    const glm::dvec4 numbers = set.joints[vertex];
    const glm::dvec4 weights = set.weights[vertex];
    for (int i = 0; i < 4; ++i) {
      if (!(weights[i] > 0)) continue;
      sum += jointAt(joints, numbers[i]) * weights[i];
      total += weights[i];
    }
  }
  return total > 0 ? sum / total : jointAt(joints, sets.front().joints[vertex].x);
}

struct PosedVertex {
  std::array<float, 3> position;
  std::array<float, 3> normal;
  bool mirrored;
};

PosedVertex posedVertex(const MeshVertex& vertex, const glm::dmat4& transform) {
  const glm::dvec3 position(transform * glm::dvec4(glm::make_vec3(vertex.position.data()), 1));
  if (!(glm::length(position) <= FLT_MAX))
    throw damagedModel("it puts a vertex at no finite place");
  // The cofactors, unlike the inverse, exist for a flattened joint too.
  const glm::dmat3 linear(transform);
  const glm::dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                             glm::cross(linear[0], linear[1]));
  const bool mirrored = glm::determinant(linear) < 0;
  const glm::dvec3 normal = cofactors * glm::dvec3(glm::make_vec3(vertex.normal.data()));
  const glm::vec3 place(position);
  return {{place.x, place.y, place.z}, unitOrZero(mirrored ? -normal : normal), mirrored};
}

void applyPose(const std::vector<PosedVertex>& pose, Primitive& primitive) {
  for (size_t i = 0; i < pose.size(); ++i) {
    primitive.vertices[i].position = pose[i].position;
    primitive.vertices[i].normal = pose[i].normal;
  }
  // A mirror image winds the other way.
  const auto isMirrored = [&](uint32_t corner) { return pose[corner].mirrored; };
  for (size_t first = 0; first < primitive.indices.size(); first += 3) {
    const std::span<uint32_t> corners = std::span(primitive.indices).subspan(first, 3);
    if (std::ranges::count_if(corners, isMirrored) >= 2) std::swap(corners[1], corners[2]);
  }
}

}  // namespace

const JointTransforms* GltfSkins::find(int index) {
  const auto [entry, isNew] = skins_.try_emplace(index);
  std::optional<JointTransforms>& joints = entry->second;
  if (isNew) trySkinStep(file_, [&] { joints = read(index); });
  return joints ? &*joints : nullptr;
}

JointTransforms GltfSkins::read(int index) {
  const GltfDescription::Skin skin = file_.skin(index);
  file_.budget().chargeTemporary(static_cast<double>(skin.joints.size() * sizeof(glm::dmat4)));
  if (!places_) places_.emplace(file_);
  JointTransforms joints;
  joints.reserve(skin.joints.size());
  for (const int node : skin.joints) joints.push_back(places_->toModel(node));
  if (skin.inverseBindMatrices < 0) return joints;
  const GltfAccessor matrices(file_, skin.inverseBindMatrices, "inverseBindMatrices", 16, 16);
  if (matrices.size() < joints.size()) {
    throw damagedModel(fmt::format("skins[{}] has {} joints, but {} inverse bind matrices", index,
                                   joints.size(), matrices.size()));
  }
  for (size_t i = 0; i < joints.size(); ++i) joints[i] *= matrices.matrix(i);
  return joints;
}

bool poseGltfPrimitive(GltfFile& file, const GltfDescription::Primitive& source,
                       std::span<const uint32_t> chosen, const JointTransforms& joints,
                       Primitive& primitive) {
  std::vector<PosedVertex> pose;
  const bool sound = trySkinStep(file, [&] {
    const std::vector<Influences> sets =
        influencesOf(file, source, size_t{std::ranges::max(chosen)} + 1);
    if (sets.empty()) return;
    file.budget().chargeTemporary(
        static_cast<double>(sets.size() * chosen.size() * sizeof(PosedVertex)));
    pose.reserve(chosen.size());
    for (size_t i = 0; i < chosen.size(); ++i) {
      pose.push_back(posedVertex(primitive.vertices[i], blendedTransform(sets, chosen[i], joints)));
    }
  });
  if (!sound || pose.empty()) return false;
  applyPose(pose, primitive);
  return true;
}

}  // namespace offstage::renderer
