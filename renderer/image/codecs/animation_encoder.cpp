#include "renderer/image/codecs/animation_encoder.hpp"

#include <fmt/core.h>

#include <cstring>

#include "protocol/base/assert.hpp"
#include "protocol/base/error.hpp"
#include "renderer/image/ops/copy_area.hpp"

namespace offstage::renderer {
namespace {

// The part of a band whose columns are not known to be as they were.
PixelRect partThatMayDiffer(const Band& band, const std::vector<Digest>& keysBefore) {
  if (band.columnKeys.empty() || keysBefore.empty()) return band.pixels.bounds();
  PixelRect part;
  for (int i = 0; i < std::ssize(keysBefore); ++i) {
    if (band.columnKeys[i] == keysBefore[i]) continue;
    part = part.united(
        PixelRect::fromSize(i * Band::kColumnWidth, 0, Band::kColumnWidth, band.pixels.height));
  }
  return part.intersected(band.pixels.bounds());
}

// `rows` belong at `top`, and may differ only in `part`. Returns the bounds of the pixels that
// change.
PixelRect updateRows(StraightImage& image, int top, const StraightImage& rows,
                     const PixelRect& part) {
  OFFSTAGE_ASSERT(rows.width == image.width && top + rows.height <= image.height);
  PixelRect bounds{part.right, part.bottom, part.left, part.top};
  for (int y = part.top; y < part.bottom; ++y) {
    const auto same = [&](int x, size_t pixels) {
      return std::memcmp(image.at(x, top + y), rows.at(x, y), 4 * pixels) == 0;
    };
    if (same(part.left, part.width())) continue;
    int left = part.left;
    while (left < bounds.left && same(left, 1)) ++left;
    int right = part.right;
    while (right > bounds.right && same(right - 1, 1)) --right;
    bounds = {left, std::min(bounds.top, y), right, y + 1};
  }
  if (bounds.empty()) return {};
  copyArea(rows, bounds, image, bounds.left, top + bounds.top);
  return bounds.moved(0, top);
}

}  // namespace

void AnimationEncoder::add(BandSource& frame, const std::function<void(int64_t)>& beforeEncoding) {
  const PixelSize size = frame.size();
  OFFSTAGE_ASSERT(size.area() > 0);
  const bool first = latest_.bytes.empty();
  if (!first && size != latest_.size()) {
    throw Error(ErrorCode::InvalidValue,
                fmt::format("the size changes from {}x{} to {}x{}, but an animated image has one "
                            "size; give width and height as numbers, or ask for separate frames",
                            latest_.width, latest_.height, size.width, size.height),
                size.width != latest_.width ? "/width" : "/height");
  }
  PixelRect changed;
  if (first) {
    latest_ = StraightImage(size);
    latestKeys_.resize(frame.bandCount());
    changed = latest_.bounds();
  }
  for (int index = 0; index < frame.bandCount(); ++index) {
    const std::shared_ptr<const Band> band = frame.band(index);
    const PixelRect part = partThatMayDiffer(*band, latestKeys_[index]);
    if (part.empty()) continue;
    latestKeys_[index] = band->columnKeys;
    changed =
        changed.united(updateRows(latest_, frame.boundsOfBand(index).top, band->pixels, part));
  }
  // A repeated frame stays a frame, so that a player's numbering is the document's.
  if (changed.empty()) changed = {0, 0, 1, 1};
  if (beforeEncoding) beforeEncoding(changed.area());
  encode(latest_, changed);
}

std::string AnimationEncoder::finish() {
  std::optional<std::string> file = fileWith(output_, kAnySize);
  OFFSTAGE_ASSERT(file.has_value());
  return std::move(file).value_or("");
}

}  // namespace offstage::renderer
