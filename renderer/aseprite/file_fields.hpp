#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "protocol/base/error.hpp"
#include "renderer/support/byte_reader.hpp"

namespace offstage::renderer {

[[noreturn]] inline void refuseDamagedAseprite(const std::string& reason) {
  throw Error(ErrorCode::InvalidAsset, "the Aseprite file is damaged: " + reason);
}

// The types of field that the format's description names.
class AsepriteFields : public ByteReader {
 public:
  explicit AsepriteFields(std::string_view data)
      : ByteReader(data, [] { refuseDamagedAseprite("it is cut short"); }) {}

  uint16_t word() { return littleEndian<uint16_t>(); }
  uint32_t doubleWord() { return littleEndian<uint32_t>(); }
  int signedWord() { return static_cast<int16_t>(word()); }
  std::string_view text() { return bytes(word()); }

  // A frame or a chunk, which starts with its whole length.
  AsepriteFields block() {
    const uint32_t length = doubleWord();
    if (length < sizeof length) refuseDamagedAseprite("a part is shorter than its own header");
    return AsepriteFields(bytes(length - sizeof length));
  }
};

}  // namespace offstage::renderer
