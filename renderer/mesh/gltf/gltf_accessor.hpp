#pragma once

#include <glm/mat4x4.hpp>
#include <vector>

#include "renderer/mesh/gltf/gltf_file.hpp"

namespace offstage::renderer {

// Reads elements in place. Every range is checked when it is made.
class GltfAccessor {
 public:
  // `use` names it in messages. Its elements must have from `fewest` to `most` components.
  GltfAccessor(GltfFile& file, int index, std::string_view use, int fewest, int most);

  size_t size() const { return size_; }
  int components() const { return dense_.components; }
  bool holdsIntegers() const;
  // The components that it lacks are 1. `element` is less than size().
  glm::dvec4 operator[](size_t element) const { return column(element, 0); }
  // Of an accessor with 16 components.
  glm::dmat4 matrix(size_t element) const;

 private:
  struct Elements {
    size_t elementBytes() const;
    glm::dvec4 read(size_t element, int column = 0) const;

    GltfComponent componentType = GltfComponent::Uint8;
    int components = 1;
    bool normalized = false;
    size_t stride = 0;
    const char* first = nullptr;  // Null for zeros.
  };

  glm::dvec4 column(size_t element, int column) const;
  void locate(Elements& elements, GltfFile& file, GltfDescription::Location location,
              size_t count) const;
  void readSparse(GltfFile& file, const GltfDescription::Sparse& sparse);
  [[noreturn]] void fail(std::string_view cause) const;

  int index_;
  std::string use_;
  size_t size_ = 0;
  Elements dense_;
  Elements replacements_;
  std::vector<uint32_t> replaced_;  // Ascending.
};

}  // namespace offstage::renderer
