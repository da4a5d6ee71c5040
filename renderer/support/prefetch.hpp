#pragma once

#include <cstddef>

namespace offstage::renderer {

// Starts to bring a value into the processor's cache.
template <typename T>
[[gnu::always_inline]] inline void prefetch(const T& value) {
  constexpr size_t kCacheLine = 64;
  const auto* bytes = reinterpret_cast<const char*>(&value);
#pragma GCC unroll 16
  for (size_t at = 0; at < sizeof(T); at += kCacheLine) __builtin_prefetch(bytes + at);
  __builtin_prefetch(bytes + sizeof(T) - 1);
}

}  // namespace offstage::renderer
