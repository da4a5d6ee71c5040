#pragma once

#include <map>

#include "renderer/mesh/pose/rig.hpp"

namespace offstage::renderer {

// Where a clip puts the nodes, joints and morph weights of a rig.
class ClipPlayer {
 public:
  // The work of making a player, and of each seek().
  static double workOf(const Rig& rig, const ModelClip& clip);

  ClipPlayer(const Rig& rig, const ModelClip& clip);

  // Whether the clip changes a thing at any time.
  bool moves(int placement) const { return placed_[placement].moves; }
  bool morphs(int placement) const { return weights_.contains(rig_.placements[placement].node); }
  bool deforms(const Deformer& deformer, int placement) const;

  // The rest hold for the time last given.
  void seek(double time);
  const glm::dmat4& toModel(int placement) const { return placed_[placement].toModel; }
  const JointTransforms& jointsOf(const Deformer& deformer) const {
    return skins_.at(deformer.skin).joints;
  }
  std::span<const double> weightsOf(const Deformer& deformer, int placement) const;

 private:
  struct Placed {
    glm::dmat4 toModel{1};
    bool moves = false;
  };

  struct PosedSkin {
    JointTransforms joints;
    bool moves = false;
  };

  std::vector<Placed> findMoving(const std::vector<Rig::Placement>& placements) const;
  void play(const ClipChannel& channel, double time);
  void place(const std::vector<Rig::Placement>& placements, std::vector<Placed>& placed) const;

  const Rig& rig_;
  const ModelClip& clip_;
  std::vector<int> poseOfNode_;  // In `poses_`, or negative for a node that the clip leaves alone.
  std::vector<NodePose> poses_;
  std::map<int, std::vector<double>> weights_;  // By node.
  std::vector<Placed> placed_;
  std::vector<Placed> bones_;
  std::map<int, PosedSkin> skins_{{-1, {}}};
};

}  // namespace offstage::renderer
