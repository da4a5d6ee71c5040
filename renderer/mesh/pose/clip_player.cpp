#include "renderer/mesh/pose/clip_player.hpp"

#include <algorithm>

namespace offstage::renderer {
namespace {

glm::dmat4 transformOf(const NodePose& pose) {
  glm::dmat4 transform = glm::mat4_cast(pose.rotation);
  for (int axis = 0; axis < 3; ++axis) transform[axis] *= pose.scale[axis];
  transform[3] = glm::dvec4(pose.translation, 1);
  return transform;
}

}  // namespace

double ClipPlayer::workOf(const Rig& rig, const ModelClip& clip) {
  constexpr size_t kWorkPerTransform = 20;
  size_t transforms = rig.placements.size() + rig.bones.size() + clip.channels.size();
  for (const auto& [index, skin] : rig.skins) transforms += 1 + skin.bones.size();
  size_t work = kWorkPerTransform * transforms + rig.nodes.size();
  for (const ClipChannel& channel : clip.channels) work += channel.width;
  return static_cast<double>(work);
}

ClipPlayer::ClipPlayer(const Rig& rig, const ModelClip& clip)
    : rig_(rig), clip_(clip), poseOfNode_(rig.nodes.size(), -1) {
  for (const ClipChannel& channel : clip.channels) {
    if (channel.property == ClipChannel::Property::Weights) {
      weights_.try_emplace(channel.node);
    } else if (poseOfNode_[channel.node] < 0) {
      poseOfNode_[channel.node] = static_cast<int>(poses_.size());
      poses_.push_back(rig.nodes[channel.node].rest);
    }
  }
  placed_ = findMoving(rig.placements);
  bones_ = findMoving(rig.bones);
  for (const auto& [index, skin] : rig.skins) {
    skins_[index] = {JointTransforms(skin.bones.size()),
                     std::ranges::any_of(skin.bones, [&](int bone) { return bones_[bone].moves; })};
  }
}

bool ClipPlayer::deforms(const Deformer& deformer, int placement) const {
  return skins_.at(deformer.skin).moves || (!deformer.targets.empty() && morphs(placement));
}

void ClipPlayer::seek(double time) {
  for (const ClipChannel& channel : clip_.channels) play(channel, time);
  place(rig_.placements, placed_);
  place(rig_.bones, bones_);
  for (const auto& [index, skin] : rig_.skins) {
    JointTransforms& joints = skins_[index].joints;
    for (size_t i = 0; i < joints.size(); ++i) {
      joints[i] = glm::dmat4x3(bones_[skin.bones[i]].toModel * skin.inverseBinds[i]);
    }
  }
}

std::span<const double> ClipPlayer::weightsOf(const Deformer& deformer, int placement) const {
  const auto played = weights_.find(rig_.placements[placement].node);
  return played == weights_.end() ? deformer.weights : played->second;
}

std::vector<ClipPlayer::Placed> ClipPlayer::findMoving(
    const std::vector<Rig::Placement>& placements) const {
  std::vector<Placed> placed(placements.size());
  for (size_t i = 0; i < placements.size(); ++i) {
    const auto [node, parent] = placements[i];
    placed[i].moves = poseOfNode_[node] >= 0 || (parent >= 0 && placed[parent].moves);
  }
  return placed;
}

void ClipPlayer::play(const ClipChannel& channel, double time) {
  using Property = ClipChannel::Property;
  if (channel.property == Property::Weights) {
    std::vector<double>& weights = weights_[channel.node];
    weights.resize(channel.width);
    return sampleChannel(channel, time, weights);
  }
  std::array<double, 4> value{};
  sampleChannel(channel, time, std::span(value).first(channel.width));
  NodePose& pose = poses_[poseOfNode_[channel.node]];
  if (channel.property == Property::Rotation) {
    pose.rotation = unitRotation(value);
  } else {
    (channel.property == Property::Scale ? pose.scale : pose.translation) =
        glm::dvec3(value[0], value[1], value[2]);
  }
}

void ClipPlayer::place(const std::vector<Rig::Placement>& placements,
                       std::vector<Placed>& placed) const {
  for (size_t i = 0; i < placements.size(); ++i) {
    const auto [node, parent] = placements[i];
    const int pose = poseOfNode_[node];
    const glm::dmat4 toParent = pose < 0 ? rig_.nodes[node].toParent : transformOf(poses_[pose]);
    placed[i].toModel = parent < 0 ? toParent : placed[parent].toModel * toParent;
  }
}

}  // namespace offstage::renderer
