#pragma once

#include <optional>
#include <unordered_map>

#include "protocol/base/place.hpp"
#include "protocol/model/mesh_pose.hpp"
#include "renderer/mesh/read/model_library.hpp"

namespace offstage::renderer {

// Poses the rigged models of one render. Meshes that have the same pose in a frame share it.
class ModelPoses {
 public:
  ModelPoses(ModelLibrary& library, WorkMeter& work) : library_(library), work_(work) {}

  // Lets go of the last frame's poses.
  void startFrame(double time);

  // `place` is the mesh's own, for errors. With `atRest` a clip gives only the model's `reach`.
  std::shared_ptr<const Model> find(const RiggedModel& rigged, const protocol::MeshPose& pose,
                                    Place place, bool atRest);

 private:
  void chargePose(double work, size_t bytes);

  ModelLibrary& library_;
  WorkMeter& work_;
  double time_ = 0;
  std::unordered_map<Digest, std::shared_ptr<const Model>, Digest::Hash> poses_;
  size_t bytes_ = 0;  // Of the geometry in `poses_`.
};

}  // namespace offstage::renderer
