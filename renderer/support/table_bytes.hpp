#pragma once

#include <cstdint>
#include <string_view>

namespace offstage::renderer {

// For a caller to catch that knows the name of the font.
struct DamagedTable {};

// A place in a font table. Numbers are big-endian, and reading past the end throws.
class TableBytes {
 public:
  TableBytes() = default;
  explicit TableBytes(std::string_view bytes) : bytes_(bytes) {}

  bool empty() const { return bytes_.empty(); }

  TableBytes from(uint64_t offset) const {
    if (offset > bytes_.size()) throw DamagedTable{};
    return TableBytes(bytes_.substr(offset));
  }

  uint32_t number(uint64_t offset, size_t width) const {
    if (offset + width > bytes_.size()) throw DamagedTable{};
    uint32_t value = 0;
    for (const char byte : bytes_.substr(offset, width)) {
      value = value << 8 | static_cast<uint8_t>(byte);
    }
    return value;
  }

  int32_t signedNumber(uint64_t offset, size_t width) const {
    const size_t unused = 32 - 8 * width;
    return static_cast<int32_t>(number(offset, width) << unused) >> unused;
  }

  // What the offset that is stored at `offset` leads to. Empty for a null offset.
  TableBytes follow(uint64_t offset, size_t width) const {
    const uint32_t target = number(offset, width);
    return target == 0 ? TableBytes() : from(target);
  }

 private:
  std::string_view bytes_;
};

}  // namespace offstage::renderer
