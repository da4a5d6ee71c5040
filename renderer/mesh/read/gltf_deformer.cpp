#include "renderer/mesh/read/gltf_deformer.hpp"

#include "renderer/mesh/gltf/gltf_checks.hpp"
#include "renderer/mesh/primitive.hpp"
#include "renderer/mesh/read/gltf_morph.hpp"

namespace offstage::renderer {
namespace {

// Takes the skin away if that cannot be applied.
Primitive restingPrimitive(GltfFile& file, const GltfSkin* skin, Deformer& deformer) {
  file.budget().expectRoom(static_cast<double>(bytesOfGeometry(deformer.bind)));
  file.budget().chargeWork(workToDeform(deformer, deformer.weights));
  if (deformer.skin >= 0) {
    Primitive rest;
    const auto damage =
        damageIn([&] { rest = deformed(deformer, deformer.weights, skin->atRest); });
    if (!damage) return rest;
    file.ignoreDamaged("Skins", *damage);
    deformer.skin = -1;
  }
  return deformed(deformer, deformer.weights, {});
}

}  // namespace

GltfPrimitive deformGltfPrimitive(GltfFile& file, const GltfDescription::Primitive& source,
                                  std::span<const uint32_t> chosen, const GltfMeshUse& use,
                                  Primitive bind) {
  Deformer deformer{.bind = std::move(bind)};
  const size_t weights = std::min(use.weights.size(), source.targets.size());
  file.budget().chargeWork(static_cast<double>(weights));
  deformer.weights.assign(use.weights.data(), use.weights.data() + weights);
  readGltfMorphTargets(file, source, chosen, use.rigged, deformer);
  if (use.skin != nullptr) readGltfInfluences(file, source, chosen, *use.skin, deformer);
  if (deformer.targets.empty() && deformer.skin < 0) {
    finishPrimitive(deformer.bind);
    return {std::make_shared<const Primitive>(std::move(deformer.bind))};
  }
  auto rest = std::make_shared<const Primitive>(restingPrimitive(file, use.skin, deformer));
  const bool skinned = deformer.skin >= 0;
  if (!use.rigged) return {std::move(rest), skinned};
  file.budget().chargeKept(static_cast<double>(bytesOfGeometry(*rest) +
                                               std::span(deformer.influences).size_bytes() +
                                               std::span(deformer.starts).size_bytes()));
  return {std::move(rest), skinned, std::make_shared<const Deformer>(std::move(deformer))};
}

}  // namespace offstage::renderer
