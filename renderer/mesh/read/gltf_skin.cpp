#include "renderer/mesh/read/gltf_skin.hpp"

#include <algorithm>

#include "renderer/mesh/gltf/gltf_accessor.hpp"
#include "renderer/mesh/gltf/gltf_checks.hpp"

namespace offstage::renderer {
namespace {

// Four joints and their weights for each vertex.
struct InfluenceSet {
  GltfAccessor joints;
  GltfAccessor weights;
};

std::vector<InfluenceSet> influenceSetsOf(GltfFile& file, const GltfDescription::Primitive& source,
                                          size_t vertexCount) {
  std::vector<InfluenceSet> sets;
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

uint32_t checkedJoint(double number, size_t jointCount) {
  if (number >= 0 && number < static_cast<double>(jointCount)) return static_cast<uint32_t>(number);
  throw damagedModel(
      fmt::format("a vertex follows joint {}, but its skin has {} joints", number, jointCount));
}

// Exporters write vertices with no weight. As in three.js, those follow their first joint.
void addInfluences(std::span<const InfluenceSet> sets, uint32_t vertex, size_t jointCount,
                   std::vector<JointInfluence>& influences) {
  const size_t before = influences.size();
  for (const InfluenceSet& set : sets) {
    const glm::dvec4 joints = set.joints[vertex];
    const glm::vec4 weights(set.weights[vertex]);
    for (int i = 0; i < 4; ++i) {
      if (weights[i] > 0) influences.push_back({checkedJoint(joints[i], jointCount), weights[i]});
    }
  }
  if (influences.size() > before) return;
  influences.push_back({checkedJoint(sets.front().joints[vertex].x, jointCount), 1});
}

}  // namespace

const GltfSkin* GltfSkins::find(int index) {
  const auto [entry, isNew] = skins_.try_emplace(index);
  std::optional<GltfSkin>& skin = entry->second;
  // A mesh is of use without its skin, so damage to that is only a warning.
  if (const auto damage = isNew ? damageIn([&] { skin = read(index); }) : std::nullopt) {
    file_.ignoreDamaged("Skins", *damage);
  }
  return skin ? &*skin : nullptr;
}

void GltfSkins::addTo(Rig& rig) {
  if (places_) rig.bones = places_->bones();
  for (auto& [index, found] : skins_) {
    if (!found) continue;
    file_.budget().chargeKept(
        static_cast<double>(found->atRest.size() * (sizeof(int) + sizeof(glm::dmat4))));
    rig.skins[index] = std::move(found->skin);
  }
}

GltfSkin GltfSkins::read(int index) {
  const GltfDescription::Skin source = file_.skin(index);
  const size_t count = source.joints.size();
  file_.budget().chargeTemporary(static_cast<double>(count * sizeof(glm::dmat4)));
  if (!places_) places_.emplace(file_);
  GltfSkin found{index};
  auto& [bones, inverseBinds] = found.skin;
  for (const int node : source.joints) bones.push_back(places_->boneOf(node));
  inverseBinds.resize(count, glm::dmat4(1));
  if (source.inverseBindMatrices >= 0) {
    const GltfAccessor matrices(file_, source.inverseBindMatrices, "inverseBindMatrices", 16, 16);
    if (matrices.size() < count) {
      throw damagedModel(fmt::format("skins[{}] has {} joints, but {} inverse bind matrices", index,
                                     count, matrices.size()));
    }
    for (size_t i = 0; i < count; ++i) inverseBinds[i] = matrices.matrix(i);
  }
  for (size_t i = 0; i < count; ++i) {
    found.atRest.emplace_back(places_->toModel(bones[i]) * inverseBinds[i]);
  }
  return found;
}

void readGltfInfluences(GltfFile& file, const GltfDescription::Primitive& source,
                        std::span<const uint32_t> chosen, const GltfSkin& skin,
                        Deformer& deformer) {
  const auto damage = damageIn([&] {
    const std::vector<InfluenceSet> sets =
        influenceSetsOf(file, source, size_t{std::ranges::max(chosen)} + 1);
    if (sets.empty()) return;
    file.budget().chargeTemporary(
        static_cast<double>(4 * sets.size() * chosen.size() * sizeof(JointInfluence)));
    std::vector<JointInfluence> influences;
    std::vector<uint32_t> starts{0};
    starts.reserve(chosen.size() + 1);
    for (const uint32_t vertex : chosen) {
      addInfluences(sets, vertex, skin.atRest.size(), influences);
      starts.push_back(influences.size());
    }
    influences.shrink_to_fit();
    deformer.influences = std::move(influences);
    deformer.starts = std::move(starts);
    deformer.skin = skin.index;
  });
  if (damage) file.ignoreDamaged("Skins", *damage);
}

}  // namespace offstage::renderer
