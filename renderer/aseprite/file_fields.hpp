#pragma once

#include <fmt/core.h>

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

  void skip(size_t count) { bytes(count); }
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

// Counts a file's chunks, tags and slice keys against the limit on nodes.
class PartCount {
 public:
  explicit PartCount(const Limits& limits) : most_(limits.maxNodes) {}

  void add(int parts) {
    count_ += parts;
    if (count_ <= most_) return;
    throw limitError(
        Limit::Nodes,
        fmt::format("the Aseprite file has over {} parts, the limit (<limit>)", most_));
  }

 private:
  int64_t most_;
  int64_t count_ = 0;
};

}  // namespace offstage::renderer
