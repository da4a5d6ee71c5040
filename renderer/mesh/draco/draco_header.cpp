#include "renderer/mesh/draco/draco_header.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"

namespace offstage::renderer {
namespace {

class DracoCursor {
 public:
  explicit DracoCursor(std::string_view bytes) : bytes_(bytes) {}

  std::string_view take(size_t count) {
    if (count > bytes_.size()) throw Error(ErrorCode::InvalidAsset, "it is cut short");
    const std::string_view taken = bytes_.substr(0, count);
    bytes_.remove_prefix(count);
    return taken;
  }

  uint32_t byte() { return static_cast<uint8_t>(take(1).front()); }

  // In four bytes from the lowest, or else seven bits to a byte.
  uint32_t number(bool fixed = false) {
    uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += fixed ? 8 : 7) {
      const uint32_t next = byte();
      value |= (fixed ? next : next & 127) << shift;
      if (fixed ? shift == 24 : next < 128) return value;
    }
    throw Error(ErrorCode::InvalidAsset, "its header has a number that is too long");
  }

  // A list of names and values, and then of named lists of the same kind.
  void skipMetadata() {
    for (uint64_t lists = 1; lists > 0;) {
      for (uint32_t entries = number(); entries > 0; --entries) {
        take(byte());
        take(number());
      }
      lists += number();
      if (--lists > 0) take(byte());
    }
  }

 private:
  std::string_view bytes_;
};

}  // namespace

DracoCounts readDracoCounts(std::string_view bytes) {
  constexpr uint32_t kTriangleMesh = 1;
  constexpr uint32_t kSequential = 0;
  constexpr uint32_t kHasMetadata = 128;
  DracoCursor cursor(bytes);
  if (cursor.take(5) != "DRACO") throw Error(ErrorCode::InvalidAsset, "it is not Draco's format");
  const uint32_t major = cursor.byte();
  const uint32_t minor = cursor.byte();
  if (major != 2 || minor > 2) {
    throw Error(ErrorCode::InvalidAsset,
                fmt::format("its version is {}.{}; 2.0 to 2.2 are read", major, minor));
  }
  if (cursor.byte() != kTriangleMesh) throw Error(ErrorCode::InvalidAsset, "it has no triangles");
  const uint32_t method = cursor.byte();
  cursor.byte();  // The low byte of the flags.
  if ((cursor.byte() & kHasMetadata) != 0) {
    for (uint32_t attributes = cursor.number(); attributes > 0; --attributes) {
      cursor.number();
      cursor.skipMetadata();
    }
    cursor.skipMetadata();
  }
  if (method == kSequential) {
    const uint32_t triangles = cursor.number(minor < 2);
    return {cursor.number(minor < 2), triangles};
  }
  cursor.byte();                   // The kind of traversal.
  if (minor < 2) cursor.number();  // How many vertices are new.
  const uint32_t vertices = cursor.number();
  return {vertices, cursor.number()};
}

}  // namespace offstage::renderer
