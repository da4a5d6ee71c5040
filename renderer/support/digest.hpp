#pragma once

// Inlined, a hash of a few values needs neither a call nor a test of its length.
#define XXH_INLINE_ALL
#define XXH_FORCE_MEMORY_ACCESS 0
#include <xxhash.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace offstage::renderer {

// A 128-bit hash that stands for its input as a cache key.
struct Digest {
  uint64_t low = 0;
  uint64_t high = 0;

  bool operator==(const Digest&) const = default;

  struct Hash {
    size_t operator()(const Digest& digest) const { return digest.low; }
  };
};

Digest digestOfBytes(std::string_view bytes);

// Hashes plain values, which must have no padding inside them.
template <typename... Parts>
[[gnu::flatten]] Digest digestOf(const Parts&... parts) {
  static_assert((std::is_trivially_copyable_v<Parts> && ...));
  std::array<char, (sizeof(Parts) + ...)> bytes;
  char* next = bytes.data();
  ((std::memcpy(next, &parts, sizeof(Parts)), next += sizeof(Parts)), ...);
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.low64, hash.high64};
}

template <typename T>
Digest digestOfSpan(std::span<T> values) {
  return digestOfBytes({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
}

template <typename T, typename Allocator>
Digest digestOfVector(const std::vector<T, Allocator>& values) {
  return digestOfSpan(std::span(values));
}

}  // namespace offstage::renderer
