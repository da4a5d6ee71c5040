#include "renderer/mesh/pose/posed_model.hpp"

#include <algorithm>
#include <cfloat>
#include <glm/gtc/type_ptr.hpp>

#include "protocol/base/error.hpp"
#include "renderer/mesh/pose/clip_player.hpp"

namespace offstage::renderer {
namespace {

// `item` is a part or a light.
void followNode(auto& item, const ClipPlayer& player) {
  if (!player.moves(item.placement)) return;
  std::copy_n(glm::value_ptr(player.toModel(item.placement)), 16, item.transform.begin());
  if (std::ranges::all_of(item.transform, [](double x) { return std::abs(x) <= FLT_MAX; })) return;
  throw Error(ErrorCode::InvalidAsset, "it gives a node a transform that is too large for a float");
}

}  // namespace

Model withoutHidden(const Model& model, std::span<const uint8_t> hidden) {
  const auto isHidden = [&](const auto& item) { return hidden[item.placement] != 0; };
  Model shown = model;
  shown.rig = nullptr;
  std::erase_if(shown.parts, isHidden);
  std::erase_if(shown.lights, isHidden);
  return shown;
}

Model posedModel(const Model& model, std::span<const uint8_t> hidden, const ModelClip& clip,
                 double time, const PoseCharge& charge) {
  const Rig& rig = *model.rig;
  charge(ClipPlayer::workOf(rig, clip), std::span(model.parts).size_bytes());
  ClipPlayer player(rig, clip);
  player.seek(time);
  Model posed = model;
  // By deformer, and by placement if that has weights of its own.
  std::map<std::pair<const Deformer*, int>, std::shared_ptr<const Primitive>> made;
  for (size_t i = 0; i < posed.parts.size(); ++i) {
    ModelPart& part = posed.parts[i];
    if (hidden[part.placement] != 0) continue;
    const Deformer* deformer = rig.deformers[i].get();
    if (deformer == nullptr || deformer->skin < 0) followNode(part, player);
    if (deformer == nullptr || !player.deforms(*deformer, part.placement)) continue;
    auto& primitive = made[{deformer, player.morphs(part.placement) ? part.placement : -1}];
    if (!primitive) {
      const std::span<const double> weights = player.weightsOf(*deformer, part.placement);
      charge(workToDeform(*deformer, weights), bytesOfGeometry(deformer->bind));
      primitive = std::make_shared<const Primitive>(
          deformed(*deformer, weights, player.jointsOf(*deformer)));
    }
    part.primitive = primitive;
  }
  for (ModelLight& light : posed.lights) followNode(light, player);
  return withoutHidden(posed, hidden);
}

}  // namespace offstage::renderer
