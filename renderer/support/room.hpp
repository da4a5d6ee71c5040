#pragma once

#include <cstddef>
#include <vector>

namespace offstage::renderer {

// Makes a scratch buffer at least this long. Unlike resize(), it never shrinks one, so a buffer
// that is used again is not filled again.
template <typename T>
T* withRoomFor(size_t size, std::vector<T>& values) {
  if (values.size() < size) [[unlikely]] {
    values.resize(size + size / 2);
  }
  return values.data();
}

}  // namespace offstage::renderer
