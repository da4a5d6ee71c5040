#include "renderer/mesh/pose/probes.hpp"

#include <algorithm>
#include <cfloat>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <numeric>

namespace offstage::renderer {
namespace {

constexpr double kWorkToRankPoint = 20;

// A vertex, and where it is.
using VertexGroup = std::vector<std::pair<uint32_t, glm::vec3>>;

// One of each pair of opposite directions with whole coordinates from -2 to 2.
std::vector<glm::vec3> probeAxes() {
  std::vector<glm::vec3> axes;
  for (int code = 63; code < 125; ++code) {
    const glm::ivec3 axis = glm::ivec3(code / 25, code / 5 % 5, code % 5) - 2;
    if (std::gcd(axis.x, std::gcd(axis.y, axis.z)) == 1) axes.emplace_back(axis);
  }
  return axes;
}

// The directions are taken in the group's box, so that they spread evenly over a long limb too.
void markOutermost(const VertexGroup& group, std::vector<bool>& marked, ModelBudget& budget) {
  static const std::vector<glm::vec3> axes = probeAxes();
  if (group.empty()) return;
  budget.chargeWork(kWorkToRankPoint * static_cast<double>(group.size() + 1));
  glm::vec3 low = group.front().second;
  glm::vec3 high = low;
  for (const auto& [vertex, point] : group) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  const glm::vec3 size = glm::max(high - low, glm::vec3(1e-20F));
  for (const glm::vec3& axis : axes) {
    const glm::vec3 direction = axis / size;
    std::pair least(FLT_MAX, group.front().first);
    std::pair most(-FLT_MAX, group.front().first);
    for (const auto& [vertex, point] : group) {
      const float along = glm::dot(point - low, direction);
      if (along < least.first) least = {along, vertex};
      if (along > most.first) most = {along, vertex};
    }
    marked[least.second] = marked[most.second] = true;
  }
}

std::vector<bool> outermostOf(const Primitive& primitive, const Deformer* deformer,
                              ModelBudget& budget) {
  const auto positionOf = [&](uint32_t vertex) {
    return glm::make_vec3(primitive.vertices[vertex].position.data());
  };
  std::map<uint32_t, VertexGroup> byJoint;
  for (uint32_t vertex = 0; vertex < primitive.vertices.size(); ++vertex) {
    uint32_t joint = 0;
    if (deformer != nullptr && deformer->skin >= 0) {
      joint = std::ranges::max(deformer->influencesOn(vertex), {}, &JointInfluence::weight).joint;
    }
    byJoint[joint].emplace_back(vertex, positionOf(vertex));
  }
  std::vector<bool> marked(primitive.vertices.size());
  for (const auto& [joint, group] : byJoint) markOutermost(group, marked, budget);
  if (deformer == nullptr) return marked;
  for (const MorphTarget& target : deformer->targets) {
    VertexGroup moved;
    for (const auto& [vertex, by] : target.positions) {
      moved.emplace_back(vertex, positionOf(vertex) + glm::vec3(by));
    }
    markOutermost(moved, marked, budget);
  }
  return marked;
}

}  // namespace

Probes::Probes(const Primitive& primitive, const Deformer* deformer, bool outermostOnly,
               ModelBudget& budget) {
  constexpr size_t kBytesPerVertex = 32;
  const size_t count = primitive.vertices.size();
  budget.chargeTemporary(static_cast<double>(count * kBytesPerVertex));
  const std::vector<bool> chosen =
      outermostOnly ? outermostOf(primitive, deformer, budget) : std::vector<bool>(count, true);
  std::vector<uint32_t> placeOf(count);
  for (size_t i = 0; i < count; ++i) {
    if (!chosen[i]) continue;
    placeOf[i] = positions_.size();
    positions_.push_back(glm::make_vec3(primitive.vertices[i].position.data()));
    work_ += 1.5;
    if (deformer == nullptr || deformer->skin < 0) continue;
    influences_.push_back(deformer->influencesOn(i));
    work_ += 0.5 * static_cast<double>(influences_.back().size());
  }
  if (deformer == nullptr) return;
  for (const MorphTarget& target : deformer->targets) {
    budget.chargeWork(static_cast<double>(target.positions.size() + 1));
    std::vector<MorphOffset>& offsets = targets_.emplace_back();
    for (const auto& [vertex, by] : target.positions) {
      if (chosen[vertex]) offsets.push_back({placeOf[vertex], by});
    }
    work_ += 1 + 0.5 * static_cast<double>(offsets.size());
  }
}

void Probes::pose(std::span<const double> weights, const JointTransforms& joints,
                  const glm::dmat4& toModel, std::vector<glm::vec3>& points) const {
  points = positions_;
  for (size_t i = 0; i < std::min(weights.size(), targets_.size()); ++i) {
    const auto weight = static_cast<float>(weights[i]);
    if (weight == 0) continue;
    for (const auto& [vertex, by] : targets_[i]) points[vertex] += weight * glm::vec3(by);
  }
  const glm::dmat4x3 rigid(toModel);
  for (size_t i = 0; i < points.size(); ++i) {
    const glm::dvec4 point(points[i], 1);
    points[i] = (influences_.empty() ? rigid : blendedTransform(influences_[i], joints)) * point;
  }
}

}  // namespace offstage::renderer
