#include "renderer/mesh/draco/draco_header.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"
#include "renderer/support/byte_reader.hpp"

namespace offstage::renderer {
namespace {

class DracoReader : public ByteReader {
 public:
  explicit DracoReader(std::string_view data)
      : ByteReader(data, [] { throw Error(ErrorCode::InvalidAsset, "it is cut short"); }) {}

  // In four bytes from the lowest, or else seven bits to a byte.
  uint32_t number(bool fixed = false) {
    if (fixed) return littleEndian<uint32_t>();
    uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += 7) {
      const uint32_t next = byte();
      value |= (next & 127) << shift;
      if (next < 128) return value;
    }
    throw Error(ErrorCode::InvalidAsset, "its header has a number that is too long");
  }

  // A list of names and values, and then of named lists of the same kind.
  void skipMetadata() {
    for (uint64_t lists = 1; lists > 0;) {
      for (uint32_t entries = number(); entries > 0; --entries) {
        bytes(byte());
        bytes(number());
      }
      lists += number();
      if (--lists > 0) bytes(byte());
    }
  }
};

}  // namespace

DracoCounts readDracoCounts(std::string_view bytes) {
  constexpr uint32_t kTriangleMesh = 1;
  constexpr uint32_t kSequential = 0;
  constexpr uint32_t kHasMetadata = 128;
  DracoReader reader(bytes);
  if (reader.bytes(5) != "DRACO") throw Error(ErrorCode::InvalidAsset, "it is not Draco's format");
  const uint32_t major = reader.byte();
  const uint32_t minor = reader.byte();
  if (major != 2 || minor > 2) {
    throw Error(ErrorCode::InvalidAsset,
                fmt::format("its version is {}.{}; 2.0 to 2.2 are read", major, minor));
  }
  if (reader.byte() != kTriangleMesh) throw Error(ErrorCode::InvalidAsset, "it has no triangles");
  const uint32_t method = reader.byte();
  reader.byte();  // The low byte of the flags.
  if ((reader.byte() & kHasMetadata) != 0) {
    for (uint32_t attributes = reader.number(); attributes > 0; --attributes) {
      reader.number();
      reader.skipMetadata();
    }
    reader.skipMetadata();
  }
  if (method == kSequential) {
    const uint32_t triangles = reader.number(minor < 2);
    return {reader.number(minor < 2), triangles};
  }
  reader.byte();                   // The kind of traversal.
  if (minor < 2) reader.number();  // How many vertices are new.
  const uint32_t vertices = reader.number();
  return {vertices, reader.number()};
}

}  // namespace offstage::renderer
