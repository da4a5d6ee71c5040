#include "renderer/image/codecs/heif/boxes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/base/error.hpp"

namespace offstage::renderer {

void refuseDamagedHeif(std::string_view reason) {
  throw Error(ErrorCode::InvalidAsset, fmt::format("the HEIC or AVIF is damaged: {}", reason));
}

void refuseHeifFeature(std::string_view feature) {
  throw Error(ErrorCode::UnsupportedFormat,
              fmt::format("the HEIF image has {}, which is not read", feature));
}

std::vector<IsoBox> boxesIn(std::string_view data) {
  constexpr size_t kShortHead = 8;
  constexpr size_t kMostBoxes = 1 << 17;  // Twice the tiles of the largest grid.
  std::vector<IsoBox> boxes;
  while (data.size() >= kShortHead && boxes.size() < kMostBoxes) {
    BoxFields head(data);
    uint64_t size = head.bigEndian(4);
    const std::string_view type = head.bytes(4);
    if (size == 1 && head.rest().size() >= 8) size = head.bigEndian(8);
    if (size == 0 || size > data.size()) size = data.size();
    const size_t headSize = data.size() - head.rest().size();
    if (size < headSize) break;
    boxes.push_back({type, data.substr(headSize, size - headSize)});
    data.remove_prefix(size);
  }
  return boxes;
}

std::optional<std::string_view> findBox(const std::vector<IsoBox>& boxes, std::string_view type) {
  const auto found = std::ranges::find(boxes, type, &IsoBox::type);
  return found == boxes.end() ? std::nullopt : std::optional(found->data);
}

}  // namespace offstage::renderer
