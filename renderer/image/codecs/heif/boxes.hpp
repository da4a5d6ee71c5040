#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

// The ISO base media file format, of which HEIC and AVIF files are made.
namespace offstage::renderer {

[[noreturn]] void refuseDamagedHeif(std::string_view reason);
// `feature` completes "the HEIF image has ...".
[[noreturn]] void refuseHeifFeature(std::string_view feature);

// Reads big-endian fields. Throws InvalidAsset past the end.
class BoxFields {
 public:
  explicit BoxFields(std::string_view data) : rest_(data) {}

  std::string_view bytes(size_t count);
  uint64_t number(size_t byteCount);
  int byte() { return static_cast<int>(number(1)); }
  // Reads the head of a "full box".
  int versionWithoutFlags() { return static_cast<int>(number(4) >> 24); }
  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
};

struct IsoBox {
  std::string_view type;
  std::string_view data;
};

// Those that follow each other in `data`. The last may be cut short.
std::vector<IsoBox> boxesIn(std::string_view data);
std::optional<std::string_view> findBox(const std::vector<IsoBox>& boxes, std::string_view type);

}  // namespace offstage::renderer
