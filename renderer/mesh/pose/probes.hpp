#pragma once

#include <glm/mat4x4.hpp>

#include "renderer/mesh/model_budget.hpp"
#include "renderer/mesh/pose/deformer.hpp"

namespace offstage::renderer {

// Vertices of a primitive that are posed in place of the whole, to find how far it reaches.
class Probes {
 public:
  // `deformer` is null for a rigid primitive, and outlives this. With `outermostOnly`, it keeps
  // the vertices that lie farthest in 98 directions, of those that mainly follow each joint and of
  // those that each morph target moves.
  Probes(const Primitive& primitive, const Deformer* deformer, bool outermostOnly,
         ModelBudget& budget);

  // Of one call of pose().
  double work() const { return work_; }

  // Replaces `points`. `toModel` applies only without a skin, and `joints` only with one.
  void pose(std::span<const double> weights, const JointTransforms& joints,
            const glm::dmat4& toModel, std::vector<glm::vec3>& points) const;

 private:
  std::vector<glm::vec3> positions_;
  std::vector<std::span<const JointInfluence>> influences_;  // Empty without a skin.
  std::vector<std::vector<MorphOffset>> targets_;
  double work_ = 0;
};

}  // namespace offstage::renderer
