#pragma once

#include <cstdint>
#include <string_view>

namespace offstage::renderer {

// What a Draco mesh says that it holds. libdraco allocates by these numbers, and has no limit.
struct DracoCounts {
  uint32_t vertices = 0;
  uint32_t triangles = 0;
};

// Throws InvalidAsset.
DracoCounts readDracoCounts(std::string_view bytes);

}  // namespace offstage::renderer
