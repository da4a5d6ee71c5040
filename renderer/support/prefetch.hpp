#pragma once

#include <cstddef>

namespace offstage::renderer {

// These start to bring memory into the processor's cache. They are always inlined, as GCC would
// drop a call of one for having no effect.

[[gnu::always_inline]] inline void prefetchBytes(const void* first, size_t count) {
  constexpr size_t kCacheLine = 64;
  const auto* bytes = static_cast<const char*>(first);
#pragma GCC unroll 16
  for (size_t at = 0; at < count; at += kCacheLine) __builtin_prefetch(bytes + at);
  if (count > 0) __builtin_prefetch(bytes + count - 1);
}

template <typename T>
[[gnu::always_inline]] inline void prefetch(const T& value) {
  prefetchBytes(&value, sizeof(T));
}

}  // namespace offstage::renderer
