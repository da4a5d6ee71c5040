#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "protocol/base/error.hpp"

namespace offstage::renderer {

[[noreturn]] inline void refuseDamagedAseprite(const std::string& reason) {
  throw Error(ErrorCode::InvalidAsset, "the Aseprite file is damaged: " + reason);
}

// Reads little-endian fields. Throws InvalidAsset past the end.
class AsepriteFields {
 public:
  explicit AsepriteFields(std::string_view data) : rest_(data) {}

  std::string_view bytes(size_t count) {
    if (count > rest_.size()) refuseDamagedAseprite("it is cut short");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  uint8_t byte() { return bytes(1)[0]; }
  uint16_t word() {
    const uint16_t low = byte();
    return low | byte() << 8;
  }
  uint32_t doubleWord() {
    const uint32_t low = word();
    return low | static_cast<uint32_t>(word()) << 16;
  }
  int signedWord() { return static_cast<int16_t>(word()); }
  std::string_view text() { return bytes(word()); }
  std::string_view rest() const { return rest_; }

  // A frame or a chunk, which starts with its whole length.
  AsepriteFields block() {
    const uint32_t length = doubleWord();
    if (length < sizeof length) refuseDamagedAseprite("a part is shorter than its own header");
    return AsepriteFields(bytes(length - sizeof length));
  }

 private:
  std::string_view rest_;
};

}  // namespace offstage::renderer
