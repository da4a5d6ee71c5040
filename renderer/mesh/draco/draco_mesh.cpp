#include "renderer/mesh/draco/draco_mesh.hpp"

#include <draco/compression/decode.h>

#include <cstring>
#include <stdexcept>

#include "protocol/base/error.hpp"
#include "renderer/mesh/draco/draco_header.hpp"

namespace offstage::renderer {
namespace {

// Of libdraco's own tables and our copy, together.
constexpr double kDracoBytesPerTriangle = 120;
constexpr double kDracoBytesPerVertex = 24;
constexpr double kDracoBytesPerComponent = 16;
constexpr double kDracoBytesPerAttribute = 1024;

// The decoder adds each attribute to its mesh before it allocates the values.
class ChargedDracoMesh final : public draco::Mesh {
 public:
  explicit ChargedDracoMesh(const std::function<void(double)>& charge) : charge_(charge) {}

  void SetAttribute(int id, std::unique_ptr<draco::PointAttribute> added) override {
    charge_(kDracoBytesPerAttribute +
            num_points() *
                (kDracoBytesPerVertex + kDracoBytesPerComponent * added->num_components()));
    draco::Mesh::SetAttribute(id, std::move(added));
  }

 private:
  const std::function<void(double)>& charge_;
};

Error damagedDraco(std::string_view cause) {
  return {ErrorCode::InvalidAsset, "it is damaged: " + std::string(cause)};
}

void decodeInto(draco::Mesh& mesh, std::string_view bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  try {
    const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh);
    if (!status.ok()) throw damagedDraco(status.error_msg_string());
  } catch (const std::length_error&) {
    throw damagedDraco("it holds an impossible size");
  }
}

int gltfComponentTypeOf(draco::DataType type) {
  constexpr int kGltfInt8 = 5120;
  constexpr int kGltfFloat = 5126;
  if (type == draco::DT_FLOAT32) return kGltfFloat;
  return type >= draco::DT_INT8 && type <= draco::DT_UINT32 ? kGltfInt8 + type - draco::DT_INT8 : 0;
}

DracoMesh::Attribute copyOf(const draco::PointAttribute& source, uint32_t vertexCount) {
  DracoMesh::Attribute copy{gltfComponentTypeOf(source.data_type()), source.num_components()};
  const auto size =
      static_cast<size_t>(copy.components) * draco::DataTypeLength(source.data_type());
  const bool isMapped = source.is_mapping_identity() || source.indices_map_size() >= vertexCount;
  if (copy.componentType == 0 || !isMapped || source.buffer() == nullptr) {
    throw damagedDraco("an attribute has no values that glTF allows");
  }
  copy.values.resize(vertexCount * size);
  for (uint32_t vertex = 0; vertex < vertexCount; ++vertex) {
    const draco::AttributeValueIndex value = source.mapped_index(draco::PointIndex(vertex));
    if (static_cast<size_t>(source.GetBytePos(value)) + size > source.buffer()->data_size()) {
      throw damagedDraco("an attribute has too few values");
    }
    std::memcpy(&copy.values[vertex * size], source.GetAddress(value), size);
  }
  return copy;
}

}  // namespace

DracoMesh decodeDracoMesh(std::string_view bytes, const std::function<void(double bytes)>& charge) {
  const auto [vertices, triangles] = readDracoCounts(bytes);
  charge(kDracoBytesPerTriangle * triangles + kDracoBytesPerVertex * vertices);
  ChargedDracoMesh source(charge);
  decodeInto(source, bytes);
  DracoMesh mesh{source.num_points()};
  mesh.indices.reserve(size_t{3} * source.num_faces());
  for (uint32_t face = 0; face < source.num_faces(); ++face) {
    for (const draco::PointIndex& corner : source.face(draco::FaceIndex(face))) {
      if (corner.value() >= mesh.vertexCount) throw damagedDraco("an index is out of range");
      mesh.indices.push_back(corner.value());
    }
  }
  for (int i = 0; i < source.num_attributes(); ++i) {
    const draco::PointAttribute& attribute = *source.attribute(i);
    mesh.attributes[attribute.unique_id()] = copyOf(attribute, source.num_points());
  }
  return mesh;
}

}  // namespace offstage::renderer
