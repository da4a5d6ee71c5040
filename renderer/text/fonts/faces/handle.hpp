#pragma once

#include <memory>

namespace offstage::renderer {

template <auto Destroy>
struct DestroyWith {
  template <typename T>
  void operator()(T* object) const {
    Destroy(object);
  }
};

// Owns an object of a C library.
template <typename T, auto Destroy>
using Handle = std::unique_ptr<T, DestroyWith<Destroy>>;

}  // namespace offstage::renderer
