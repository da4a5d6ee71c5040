#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace offstage::renderer {

struct DracoMesh {
  struct Attribute {
    int componentType = 0;  // As glTF numbers them.
    int components = 0;
    std::string values;  // One element for each vertex, with no gaps.
  };

  size_t vertexCount = 0;
  std::vector<uint32_t> indices;             // Three a triangle, and in range.
  std::map<uint32_t, Attribute> attributes;  // By their ids.
};

// `charge` is told of memory before it is allocated, and may throw. Throws InvalidAsset.
DracoMesh decodeDracoMesh(std::string_view bytes, const std::function<void(double bytes)>& charge);

}  // namespace offstage::renderer
