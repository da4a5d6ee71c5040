#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <map>

#include "renderer/mesh/pose/clip.hpp"
#include "renderer/mesh/pose/deformer.hpp"

namespace offstage::renderer {

// Scales, then turns, then moves.
struct NodePose {
  glm::dvec3 translation{0};
  glm::dquat rotation{1, 0, 0, 0};
  glm::dvec3 scale{1};
};

// What a model needs to take other poses than the one that it was saved in. Indices are in range.
struct Rig {
  struct Node {
    std::string name;
    NodePose rest;
    glm::dmat4 toParent{1};  // At rest. Unlike a NodePose, it can be sheared.
  };

  // One use of a node, in a list where a parent comes before its children.
  struct Placement {
    int node = 0;
    int parent = -1;
  };

  struct Skin {
    std::vector<int> bones;
    std::vector<glm::dmat4> inverseBinds;  // One for each bone.
  };

  std::vector<Node> nodes;
  std::vector<Placement> placements;  // Of the scene.
  std::vector<Placement> bones;       // Joints and their ancestors, which need not be in the scene.
  std::map<int, Skin> skins;
  std::vector<std::shared_ptr<const Deformer>> deformers;  // For each part. Null if it is rigid.
  std::vector<ModelClip> clips;
};

}  // namespace offstage::renderer
