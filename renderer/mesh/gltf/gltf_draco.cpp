#include "renderer/mesh/gltf/gltf_draco.hpp"

#include "protocol/base/blame.hpp"
#include "renderer/mesh/gltf/gltf_checks.hpp"
#include "renderer/mesh/gltf/gltf_json.hpp"

namespace offstage::renderer {
namespace {

// A file may also hold the plain data, for readers that lack Draco. That has lost no precision.
bool hasPlainData(const GltfDescription& description, const GltfDescription::Primitive& source) {
  const auto isStored = [&](int index) {
    return index < 0 || itemAt(description.accessors, index, "accessors").location.bufferView >= 0;
  };
  return isStored(source.attribute("POSITION")) && isStored(source.indices);
}

DracoMesh decodeGltfDraco(GltfFile& file, const protocol::Json& extension) {
  const int view = gltfIndex(extension, "bufferView");
  const std::string_view bytes = file.bufferView(view);
  double held = 0;
  const auto charge = [&](double more) {
    file.budget().expectRoom(held += more);
    file.budget().chargeWork(more);
  };
  charge(static_cast<double>(bytes.size()));
  return inContext([&] { return fmt::format("the Draco mesh in bufferViews[{}]", view); },
                   [&] { return decodeDracoMesh(bytes, charge); });
}

}  // namespace

GltfDecodedPrimitive::GltfDecodedPrimitive(GltfFile& file, const GltfDescription::Primitive& source)
    : file_(file) {
  if (source.draco == nullptr || hasPlainData(file.description(), source)) return;
  mesh_ = decodeGltfDraco(file, *source.draco);
  file.budget().chargeKept(static_cast<double>(std::span(mesh_->indices).size_bytes()));
  std::map<int, GltfFile::DecodedAccessor> accessors;
  for (const protocol::Json& id : gltfMembers(*source.draco, "attributes")) {
    file.budget().chargeWork(20);
    const int accessor = source.attribute(std::string(id.key()));
    if (accessor < 0) continue;
    const auto found = mesh_->attributes.find(gltfInteger(id));
    if (found == mesh_->attributes.end()) {
      throw damagedModel(fmt::format("a Draco mesh lacks its attribute {}", quote(id.key())));
    }
    accessors[accessor] = {&found->second, mesh_->vertexCount};
  }
  if (!accessors.contains(source.attribute("POSITION"))) {
    throw damagedModel("a Draco mesh lacks its attribute \"POSITION\"");
  }
  file.decodedAccessors() = std::move(accessors);
}

}  // namespace offstage::renderer
