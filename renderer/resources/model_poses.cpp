#include "renderer/resources/model_poses.hpp"

#include <fmt/core.h>

#include "protocol/base/blame.hpp"
#include "renderer/mesh/pose/names.hpp"
#include "renderer/mesh/pose/posed_model.hpp"

namespace offstage::renderer {
namespace {

constexpr std::string_view kPosingModels = "posing models";

// The work of finding names in a model, and of copying its list of parts.
double workToLookThrough(const Model& model) {
  const Rig& rig = *model.rig;
  return 10.0 * static_cast<double>(rig.nodes.size() + rig.placements.size() + rig.clips.size() +
                                    2 * model.parts.size());
}

}  // namespace

void ModelPoses::startFrame(double time) {
  time_ = time;
  poses_.clear();
  bytes_ = 0;
}

std::shared_ptr<const Model> ModelPoses::find(const RiggedModel& rigged,
                                              const protocol::MeshPose& pose, Place place,
                                              bool atRest) {
  const Model& model = *rigged.model;
  const Rig& rig = *model.rig;
  const auto blaming = [&](std::string_view key, const auto& action) {
    const auto name = [&] { return "model " + quote(rigged.name); };
    return blame(place, key, [&] { return inContext(name, action); });
  };
  work_.charge(workToLookThrough(model), kPosingModels);
  const auto hidden = blaming("hide", [&] { return findPlacementsUnder(rig, pose.hide); });
  if (!pose.animation) return std::make_shared<const Model>(withoutHidden(model, hidden));
  return blaming("animation", [&] {
    const int index = findClip(rig, pose.animation->name);
    const ModelClip& clip = rig.clips[index];
    const auto withReach = [&](Model posed) {
      posed.reach = library_.findReach(rigged, hidden, index, work_);
      return std::make_shared<const Model>(std::move(posed));
    };
    if (atRest) return withReach(withoutHidden(model, hidden));
    const double time = timeInClip(*pose.animation, clip.duration, time_);
    auto& known = poses_[digestOf(rigged.key, index, time, digestOfVector(hidden))];
    if (!known) {
      known = withReach(
          posedModel(model, hidden, clip, time, std::bind_front(&ModelPoses::chargePose, this)));
    }
    return known;
  });
}

void ModelPoses::chargePose(double work, size_t bytes) {
  bytes_ += bytes;
  if (const int64_t most = library_.limits().maxTextureBytes; std::cmp_greater(bytes_, most)) {
    throw limitError(Limit::TextureBytes,
                     fmt::format("the poses of one frame need at least {} bytes; the limit is {} "
                                 "(<limit>)",
                                 bytes_, most));
  }
  work_.charge(work, kPosingModels);
}

}  // namespace offstage::renderer
