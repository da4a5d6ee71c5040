#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "renderer/support/byte_reader.hpp"

// The ISO base media file format, of which HEIC and AVIF files are made.
namespace offstage::renderer {

[[noreturn]] void refuseDamagedHeif(std::string_view reason);
// `feature` completes "the HEIF image has ...".
[[noreturn]] void refuseHeifFeature(std::string_view feature);

class BoxFields : public ByteReader {
 public:
  explicit BoxFields(std::string_view data)
      : ByteReader(data, [] { refuseDamagedHeif("one of its boxes is cut short"); }) {}

  // Reads the head of a "full box".
  int versionWithoutFlags() { return static_cast<int>(bigEndian(4) >> 24); }
};

struct IsoBox {
  std::string_view type;
  std::string_view data;
};

// Those that follow each other in `data`. The last may be cut short.
std::vector<IsoBox> boxesIn(std::string_view data);
std::optional<std::string_view> findBox(const std::vector<IsoBox>& boxes, std::string_view type);

}  // namespace offstage::renderer
