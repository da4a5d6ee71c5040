#include "renderer/mesh/read/gltf_morph.hpp"

#include <algorithm>

#include "renderer/mesh/gltf/gltf_accessor.hpp"
#include "renderer/mesh/gltf/gltf_checks.hpp"
#include "renderer/mesh/gltf/gltf_json.hpp"

namespace offstage::renderer {
namespace {

class GltfMorphReader {
 public:
  GltfMorphReader(GltfFile& file, const GltfDescription::Primitive& source,
                  std::span<const uint32_t> chosen, bool hasTangents)
      : file_(file),
        source_(source),
        chosen_(chosen),
        sourceCount_(size_t{std::ranges::max(chosen)} + 1),
        hasTangents_(hasTangents) {}

  MorphTarget read(const protocol::Json& json) const {
    file_.budget().chargeWork(static_cast<double>(json.items().size()));
    if (json.find("TEXCOORD_0") != nullptr || json.find("TEXCOORD_1") != nullptr) {
      file_.ignore("Morph targets do not move texture coordinates");
    }
    return {offsetsOf(json, "POSITION", 3), offsetsOf(json, "NORMAL", 3),
            hasTangents_ ? offsetsOf(json, "TANGENT", 4) : std::vector<MorphOffset>(),
            offsetsOf(json, "COLOR_0", 4)};
  }

 private:
  std::vector<MorphOffset> offsetsOf(const protocol::Json& target, const std::string& attribute,
                                     int mostComponents) const {
    const protocol::Json* index = target.find(attribute);
    if (index == nullptr || source_.attribute(attribute) < 0) return {};
    const GltfAccessor values(file_, gltfInteger(*index), attribute, 3, mostComponents);
    if (values.size() < sourceCount_) {
      throw damagedModel(fmt::format("accessors[{}] has fewer offsets than there are positions",
                                     gltfInteger(*index)));
    }
    const bool hasAlpha = attribute == "COLOR_0" && values.components() == 4;
    file_.budget().expectRoom(static_cast<double>(chosen_.size() * sizeof(MorphOffset)));
    file_.budget().chargeWork(4.0 * static_cast<double>(chosen_.size()));
    std::vector<MorphOffset> offsets;
    for (uint32_t i = 0; i < chosen_.size(); ++i) {
      glm::vec4 by(values[chosen_[i]]);
      if (!hasAlpha) by.w = 0;
      // Exporters do write NaN for the normals of degenerate faces.
      if (by != glm::vec4(0) && std::isfinite(by.x + by.y + by.z + by.w))
        offsets.push_back({i, by});
    }
    offsets.shrink_to_fit();
    file_.budget().chargeKept(static_cast<double>(std::span(offsets).size_bytes()));
    return offsets;
  }

  GltfFile& file_;
  const GltfDescription::Primitive& source_;
  std::span<const uint32_t> chosen_;
  size_t sourceCount_;
  bool hasTangents_;
};

}  // namespace

void readGltfMorphTargets(GltfFile& file, const GltfDescription::Primitive& source,
                          std::span<const uint32_t> chosen, bool all, Deformer& deformer) {
  const std::vector<double>& weights = deformer.weights;
  const bool isNeeded = all || std::ranges::any_of(weights, [](double w) { return w != 0; });
  if (source.targets.empty() || !isNeeded) return;
  file.budget().chargeKept(static_cast<double>(source.targets.size() * sizeof(MorphTarget)));
  const auto damage = damageIn([&] {
    const GltfMorphReader reader(file, source, chosen, !deformer.bind.tangents.empty());
    std::vector<MorphTarget> targets(source.targets.size());
    for (size_t i = 0; i < targets.size(); ++i) {
      if (all || (i < weights.size() && weights[i] != 0))
        targets[i] = reader.read(source.targets[i]);
    }
    deformer.targets = std::move(targets);
  });
  if (damage) file.ignoreDamaged("Morph targets", *damage);
}

}  // namespace offstage::renderer
