#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "renderer/mesh/pose/names.hpp"
#include "renderer/mesh/pose/posed_model.hpp"
#include "renderer/mesh/pose/reach.hpp"
#include "renderer/mesh/read/gltf_scene.hpp"
#include "tests/fuzz/targets.hpp"

namespace offstage {
namespace {

// Small enough for every input to be quick, and for the fuzzer to reach each limit.
Limits modelLimits() {
  Limits limits;
  limits.maxNodes = 1000;
  limits.maxSourcePixels = 1 << 16;
  limits.maxTextureBytes = 1 << 20;
  limits.maxWork = 1 << 22;
  return limits;
}

bool areFinite(const auto& numbers) {
  return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
}

void checkMeshVertex(const MeshVertex& vertex, const Primitive& primitive) {
  require(areFinite(vertex.position) && areFinite(vertex.baseUv) && areFinite(vertex.emissiveUv) &&
              areFinite(vertex.color),
          "a vertex is finite");
  const auto [x, y, z] = vertex.normal;
  require(std::abs(std::hypot(x, y, z) - 1) < 1e-3, "a normal is a unit long");
  for (size_t axis = 0; axis < 3; ++axis) {
    require(primitive.low[axis] <= vertex.position[axis] &&
                vertex.position[axis] <= primitive.high[axis],
            "a vertex is within its primitive's bounds");
  }
}

// Returns the bytes that it holds, without its textures.
size_t checkPrimitive(const Primitive& primitive) {
  require(!primitive.indices.empty() && primitive.indices.size() % 3 == 0, "triangles are whole");
  require(std::ranges::max(primitive.indices) < primitive.vertices.size(), "indices are in range");
  for (const MeshVertex& vertex : primitive.vertices) checkMeshVertex(vertex, primitive);
  const MeshMaterial& material = primitive.material;
  require(areFinite(material.baseColor) && areFinite(material.emissive), "colours are finite");
  return primitive.vertices.size() * sizeof(MeshVertex) +
         primitive.indices.size() * sizeof(uint32_t);
}

void checkClip(const Model& model, int index, const Limits& limits) {
  const ModelClip& clip = model.rig->clips[findClip(*model.rig, index)];
  const std::vector<uint8_t> hidden = findPlacementsUnder(*model.rig, {});
  ModelBudget budget(limits);
  const Model posed =
      posedModel(model, hidden, clip, clip.duration / 3, [&](double work, size_t bytes) {
        budget.chargeWork(work);
        budget.chargeKept(static_cast<double>(bytes));
      });
  std::set<const Primitive*> checked;
  for (const ModelPart& part : posed.parts) {
    require(areFinite(part.transform), "a posed part's transform is finite");
    if (checked.insert(part.primitive.get()).second) checkPrimitive(*part.primitive);
  }
  for (const auto& point : reachOf(model, hidden, clip, budget)) {
    require(areFinite(point), "a clip's reach is finite");
  }
}

}  // namespace

// Any file beside the model holds the model's own bytes, so that the fuzzer varies those too.
void fuzzGltf(std::string_view input) {
  const Limits limits = modelLimits();
  ModelBudget budget(limits);
  Model model;
  const auto read = [&] {
    GltfFile file(
        input, limits, budget,
        [&](const std::string& name) {
          return std::make_shared<const Asset>(
              Asset{name, std::string(input), digestOfBytes(input)});
        },
        input.size() % 2 == 0 ? ModelDetail::Full : ModelDetail::Colors);
    model = readGltfScene(file, input.size() % 3 != 0);
  };
  if (const auto error = refusalOf(read)) {
    return require(error->pointer.empty(), "a file's error does not point into the document");
  }
  require(!model.parts.empty() || !model.ignored.empty(), "a model with nothing to show says so");
  std::set<const Primitive*> checked;
  size_t bytes = 0;
  for (const ModelPart& part : model.parts) {
    require(areFinite(part.transform), "a part's transform is finite");
    if (checked.insert(part.primitive.get()).second) bytes += checkPrimitive(*part.primitive);
  }
  require(
      bytes <= model.byteSize() && std::cmp_less_equal(model.byteSize(), limits.maxTextureBytes),
      "a model's memory is counted, and within the limit");
  if (model.rig) refusalOf([&] { checkClip(model, 0, limits); });
}

}  // namespace offstage
