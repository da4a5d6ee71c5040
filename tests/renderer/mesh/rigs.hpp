#pragma once

#include <glm/gtc/type_ptr.hpp>

#include "renderer/mesh/pose/names.hpp"
#include "renderer/mesh/pose/posed_model.hpp"
#include "tests/renderer/mesh/models.hpp"

namespace offstage {

// Returns its index.
inline int addFloats(Gltf& gltf, std::string_view type, const std::vector<float>& numbers) {
  const size_t width = type == "SCALAR" ? 1 : type.back() - '0';
  gltf.addAccessor({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float)},
                   5126, type, static_cast<int>(numbers.size() / width));
  const std::string& all = gltf.members["accessors"];
  return static_cast<int>(std::ranges::count(all, '{')) - 1;
}

struct TestChannel {
  std::string path;
  std::vector<float> times;
  std::vector<float> values;
  std::string interpolation = "LINEAR";
  int node = 0;
};

inline void addClip(Gltf& gltf, const TestChannel& channel, std::string_view name = "") {
  const char* type = channel.path == "rotation" ? "VEC4" : "VEC3";
  const int input = addFloats(gltf, "SCALAR", channel.times);
  const int output = addFloats(gltf, channel.path == "weights" ? "SCALAR" : type, channel.values);
  gltf.append(
      "animations",
      fmt::format(R"({{"name":"{}","samplers":[{{"input":{},"output":{},"interpolation":"{}"}}],
                  "channels":[{{"sampler":0,"target":{{"node":{},"path":"{}"}}}}]}})",
                  name, input, output, channel.interpolation, channel.node, channel.path));
}

// Of all its triangles, in the model's space.
inline std::vector<double> cornersInModel(const ModelPart& part) {
  std::vector<double> numbers;
  for (const auto& [x, y, z] : cornersOf(*part.primitive)) {
    const glm::dvec4 point = glm::make_mat4(part.transform.data()) * glm::dvec4(x, y, z, 1);
    numbers.insert(numbers.end(), {point.x, point.y, point.z});
  }
  return numbers;
}

inline std::vector<double> cornersInModel(const Model& model) {
  std::vector<double> numbers;
  for (const ModelPart& part : model.parts) {
    std::ranges::copy(cornersInModel(part), std::back_inserter(numbers));
  }
  return numbers;
}

inline Model poseOf(const Model& model, double time, int clip = 0) {
  const Rig& rig = *model.rig;
  return posedModel(model, findPlacementsUnder(rig, {}), rig.clips[findClip(rig, clip)], time,
                    [](double, size_t) {});
}

class Rigs : public Models {
 protected:
  RiggedModel loadRigged(const std::string& bytes, ModelDetail detail = ModelDetail::Colors) {
    files["toys/model"] = bytes;
    AssetLoader assets(*this);
    WorkMeter work(Limits().maxWork);
    RiggedModel rigged = library->loadRigged("toys/model", assets, work, detail);
    rigged.name = {};  // It would outlive its file.
    return rigged;
  }

  Model posed(const Gltf& gltf, double time) { return poseOf(*loadRigged(gltf.glb()).model, time); }
  std::vector<double> cornersAt(const Gltf& gltf, double time) {
    return cornersInModel(posed(gltf, time));
  }
};

}  // namespace offstage
