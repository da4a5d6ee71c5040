#include "renderer/mesh/gltf/gltf_meshopt.hpp"

#include <meshoptimizer.h>

#include "renderer/mesh/gltf/gltf_checks.hpp"
#include "renderer/mesh/gltf/gltf_json.hpp"

namespace offstage::renderer {
namespace {

// The library only asserts that it is given a stride that it can take.
template <typename Function>
struct MeshoptStep {
  std::string_view name;
  Function* run;
  size_t strideStep;
  size_t largestStride;
};

constexpr MeshoptStep<int(void*, size_t, size_t, const unsigned char*, size_t)> kMeshoptModes[] = {
    {"ATTRIBUTES", meshopt_decodeVertexBuffer, 4, 256},
    {"TRIANGLES", meshopt_decodeIndexBuffer, 2, 4},
    {"INDICES", meshopt_decodeIndexSequence, 2, 4}};

constexpr MeshoptStep<void(void*, size_t, size_t)> kMeshoptFilters[] = {
    {"NONE", nullptr, 1, 256},
    {"OCTAHEDRAL", meshopt_decodeFilterOct, 4, 8},
    {"QUATERNION", meshopt_decodeFilterQuat, 8, 8},
    {"EXPONENTIAL", meshopt_decodeFilterExp, 4, 256}};

auto meshoptStepOf(const auto& steps, std::string_view key, const std::string& name,
                   size_t stride) {
  for (const auto& step : steps) {
    if (step.name != name) continue;
    if (stride > 0 && stride % step.strideStep == 0 && stride <= step.largestStride) return step;
    throw damagedModel(fmt::format("the {} {} cannot have a byteStride of {}", key, name, stride));
  }
  throw damagedModel(fmt::format("its {} is {}, which is unknown", key, quote(name)));
}

}  // namespace

std::string decodeMeshoptView(const protocol::Json& extension, std::string_view buffer,
                              ModelBudget& budget) {
  const size_t offset = extension.find("byteOffset") ? gltfIndex(extension, "byteOffset") : 0;
  const size_t length = gltfIndex(extension, "byteLength");
  const size_t stride = gltfIndex(extension, "byteStride");
  const size_t count = gltfIndex(extension, "count");
  const protocol::Json* filterName = extension.find("filter");
  const auto mode =
      meshoptStepOf(kMeshoptModes, "mode", gltfKeyword(gltfMember(extension, "mode")), stride);
  const auto filter = meshoptStepOf(kMeshoptFilters, "filter",
                                    filterName ? gltfKeyword(*filterName) : "NONE", stride);
  if (offset + length > buffer.size()) {
    throw damagedModel(fmt::format("it ends at byte {}, but its buffer has {} bytes",
                                   offset + length, buffer.size()));
  }
  if (mode.name == "TRIANGLES" && count % 3 != 0) {
    throw damagedModel(fmt::format("its {} indices are not whole triangles", count));
  }
  budget.chargeWhileReading(static_cast<double>(count * stride));
  std::string bytes(count * stride, '\0');
  const auto* source = reinterpret_cast<const unsigned char*>(buffer.data() + offset);
  if (mode.run(bytes.data(), count, stride, source, length) != 0) {
    throw damagedModel("it is damaged, or is in a later version of the format than glTF's");
  }
  if (filter.run != nullptr) filter.run(bytes.data(), count, stride);
  return bytes;
}

}  // namespace offstage::renderer
