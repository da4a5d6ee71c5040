#pragma once

#include <glm/mat4x3.hpp>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "renderer/mesh/model.hpp"

namespace offstage::renderer {

// For each joint of a skin, what takes a vertex that follows it alone to the model's space.
using JointTransforms = std::vector<glm::dmat4x3>;

struct JointInfluence {
  uint32_t joint;
  float weight;  // Above zero. Those of a vertex need not add up to 1.
};

struct MorphOffset {
  uint32_t vertex;
  glm::vec4 by;
};

// What a weight of 1 adds to the vertices that it changes.
struct MorphTarget {
  std::vector<MorphOffset> positions;
  std::vector<MorphOffset> normals;
  std::vector<MorphOffset> tangents;
  std::vector<MorphOffset> colors;
};

// A primitive with its morph targets and its joints. All its indices are in range.
struct Deformer {
  std::span<const JointInfluence> influencesOn(size_t vertex) const {
    if (skin < 0) return {};
    return {influences.data() + starts[vertex], influences.data() + starts[vertex + 1]};
  }

  Primitive bind;  // As in the file. Its bounds are not set, and a missing normal is zero.
  std::vector<MorphTarget> targets;
  std::vector<double> weights;  // Of the targets, when no clip sets them. Missing ones are zero.
  int skin = -1;                // Negative if it has no joints.
  std::vector<JointInfluence> influences;  // At least one a vertex.
  std::vector<uint32_t> starts;            // Where those of each vertex start, and the last end.
};

glm::dmat4x3 blendedTransform(std::span<const JointInfluence> influences,
                              const JointTransforms& joints);

// The memory of what deformed() returns, and the work of making it.
size_t bytesOfGeometry(const Primitive& primitive);
double workToDeform(const Deformer& deformer, std::span<const double> weights);

// Morphs, and then follows the joints, if it has any, into the model's space. Throws InvalidAsset
// if that leaves a vertex at no finite place.
Primitive deformed(const Deformer& deformer, std::span<const double> weights,
                   const JointTransforms& joints);

}  // namespace offstage::renderer
