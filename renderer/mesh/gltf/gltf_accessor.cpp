#include "renderer/mesh/gltf/gltf_accessor.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "protocol/base/assert.hpp"
#include "renderer/mesh/gltf/gltf_checks.hpp"

namespace offstage::renderer {
namespace {

template <typename Component>
glm::dvec4 readComponents(const char* bytes, int count, bool normalized) {
  glm::dvec4 values(1);
  for (int i = 0; i < count; ++i) {
    Component component{};
    std::memcpy(&component, bytes + i * sizeof component, sizeof component);
    values[i] = component;
    if (normalized) values[i] = std::max(values[i] / std::numeric_limits<Component>::max(), -1.0);
  }
  return values;
}

bool isIndexType(GltfComponent componentType) {
  return componentType == GltfComponent::Uint8 || componentType == GltfComponent::Uint16 ||
         componentType == GltfComponent::Uint32;
}

}  // namespace

size_t GltfAccessor::Elements::elementBytes() const {
  if (componentType <= GltfComponent::Uint8) return components;
  return (componentType <= GltfComponent::Uint16 ? 2 : 4) * components;
}

glm::dvec4 GltfAccessor::Elements::read(size_t element, int column) const {
  constexpr char kZeros[16] = {};
  const int count = std::min(components, glm::dvec4::length());
  const char* bytes = first ? first + element * stride + column * elementBytes() / 4 : kZeros;
  switch (componentType) {
    case GltfComponent::Int8:
      return readComponents<int8_t>(bytes, count, normalized);
    case GltfComponent::Uint8:
      return readComponents<uint8_t>(bytes, count, normalized);
    case GltfComponent::Int16:
      return readComponents<int16_t>(bytes, count, normalized);
    case GltfComponent::Uint16:
      return readComponents<uint16_t>(bytes, count, normalized);
    case GltfComponent::Int32:
      return readComponents<int32_t>(bytes, count, normalized);
    case GltfComponent::Uint32:
      return readComponents<uint32_t>(bytes, count, normalized);
    default:
      return readComponents<float>(bytes, count, false);
  }
}

GltfAccessor::GltfAccessor(GltfFile& file, int index, std::string_view use, int fewest, int most)
    : index_(index), use_(use) {
  const GltfDescription::Accessor& accessor =
      itemAt(file.description().accessors, index, "accessors");
  size_ = accessor.count;
  dense_ = {accessor.componentType, accessor.components, accessor.normalized};
  const auto decoded = file.decodedAccessors().find(index);
  if (decoded != file.decodedAccessors().end()) {
    const auto& [attribute, count] = decoded->second;
    size_ = count;
    dense_ = {GltfComponent{attribute->componentType}, attribute->components, accessor.normalized};
    dense_.stride = dense_.elementBytes();
    dense_.first = attribute->values.data();
  }
  if (dense_.components < fewest || dense_.components > most) {
    fail(fmt::format("has {} components to an element, not {}", dense_.components, fewest));
  }
  if (accessor.componentType > GltfComponent::Float) {
    fail(fmt::format("has the unknown componentType {}", static_cast<int>(accessor.componentType)));
  }
  if (accessor.sparse) readSparse(file, *accessor.sparse);
  if (accessor.location.bufferView >= 0 && dense_.first == nullptr) {
    locate(dense_, file, accessor.location, size_);
  }
}

bool GltfAccessor::holdsIntegers() const {
  return isIndexType(dense_.componentType) && !dense_.normalized;
}

glm::dmat4 GltfAccessor::matrix(size_t element) const {
  OFFSTAGE_ASSERT(dense_.components == 16);
  return {column(element, 0), column(element, 1), column(element, 2), column(element, 3)};
}

glm::dvec4 GltfAccessor::column(size_t element, int column) const {
  const auto found = std::ranges::lower_bound(replaced_, element);
  if (found == replaced_.end() || *found != element) return dense_.read(element, column);
  return replacements_.read(found - replaced_.begin(), column);
}

void GltfAccessor::locate(Elements& elements, GltfFile& file, GltfDescription::Location location,
                          size_t count) const {
  const auto [view, offset] = location;
  const std::string_view bytes = file.bufferView(view);
  const size_t elementBytes = elements.elementBytes();
  const size_t stride = file.description().bufferViews[view].byteStride;
  if (stride != 0 && stride < elementBytes) {
    fail(fmt::format("has elements of {} bytes, but a byteStride of {}", elementBytes, stride));
  }
  if (count == 0) return;
  elements.stride = std::max(stride, elementBytes);
  const size_t end = offset + (count - 1) * elements.stride + elementBytes;
  if (end > bytes.size()) {
    fail(fmt::format("ends at byte {}, but bufferViews[{}] has {} bytes", end, view, bytes.size()));
  }
  elements.first = bytes.data() + offset;
}

void GltfAccessor::readSparse(GltfFile& file, const GltfDescription::Sparse& sparse) {
  const size_t count = sparse.count;
  if (!isIndexType(sparse.indexType)) {
    fail("has sparse indices that are not unsigned integers");
  }
  Elements places{sparse.indexType};
  locate(places, file, sparse.indices, count);
  replacements_ = dense_;
  locate(replacements_, file, sparse.values, count);
  file.budget().chargeTemporary(static_cast<double>(count * sizeof(uint32_t)));
  replaced_.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    const auto place = static_cast<uint32_t>(places.read(i).x);
    if (place >= size_) fail(fmt::format("has {} elements, but the sparse index {}", size_, place));
    if (i > 0 && place <= replaced_.back()) fail("has sparse indices that do not ascend");
    replaced_.push_back(place);
  }
}

void GltfAccessor::fail(std::string_view cause) const {
  throw damagedModel(fmt::format("accessors[{}] ({}) {}", index_, use_, cause));
}

}  // namespace offstage::renderer
