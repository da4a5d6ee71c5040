#pragma once

#include <cstdint>
#include <string_view>

namespace offstage::renderer {

// Takes the fields of a binary file from its front.
class ByteReader {
 public:
  // `refuse` throws the format's own error. It is called when a field reaches past the end.
  ByteReader(std::string_view bytes, void (*refuse)()) : rest_(bytes), refuse_(refuse) {}

  std::string_view rest() const { return rest_; }
  bool atEnd() const { return rest_.empty(); }

  std::string_view bytes(size_t count) {
    if (count > rest_.size()) refuse_();
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  uint8_t byte() { return bytes(1).front(); }

  template <typename Integer>
  Integer littleEndian() {
    uint64_t value = 0;
    int shift = 0;
    for (const uint8_t part : bytes(sizeof(Integer))) {
      value |= uint64_t{part} << shift;
      shift += 8;
    }
    return static_cast<Integer>(value);
  }

  uint64_t bigEndian(size_t byteCount) {
    uint64_t value = 0;
    for (const uint8_t part : bytes(byteCount)) value = value << 8 | part;
    return value;
  }

 private:
  std::string_view rest_;
  void (*refuse_)();
};

}  // namespace offstage::renderer
