#pragma once

#include <glm/gtc/quaternion.hpp>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "protocol/model/mesh_pose.hpp"

namespace offstage::renderer {

// From glTF's x, y, z and w, which need not be a unit long.
glm::dquat unitRotation(const auto& numbers) {
  return glm::normalize(glm::dquat(numbers[3], numbers[0], numbers[1], numbers[2]));
}

// The keys of one property of one node. Its numbers are finite.
struct ClipChannel {
  enum class Property { Translation, Rotation, Scale, Weights };
  enum class Interpolation { Linear, Stepped, CubicSpline };
  using Numbers = std::shared_ptr<const std::vector<float>>;

  int node = 0;
  Property property = Property::Translation;
  Interpolation interpolation = Interpolation::Linear;
  size_t width = 0;  // The numbers in a value.
  Numbers times;     // At least one, and none is less than the one before.
  // For each key a value, or for a spline an in-tangent, a value and an out-tangent.
  Numbers values;
};

// One of a model's animations. It starts at time 0.
struct ModelClip {
  std::string name;
  std::vector<ClipChannel> channels;
  double duration = 0;
  std::string damage;  // Why it cannot be played, or empty.
};

// Fills `value`, which has the channel's width. A rotation may not be a unit long.
void sampleChannel(const ClipChannel& channel, double time, std::span<double> value);

// Where a clip is at a document's time.
double timeInClip(const protocol::MeshAnimation& animation, double duration, double time);

}  // namespace offstage::renderer
