#include "renderer/assets/image_parts.hpp"

#include <algorithm>

namespace offstage::renderer {

PixelRect ImageParts::partWith(const PixelRect& needed) {
  // An image this small is kept between renders, for whatever crop the next one takes.
  constexpr double kMostPixelsWhole = 8e6;
  constexpr int kMarginOfSecondPart = 256;
  constexpr size_t kMostParts = 8;
  if (!decodable_.contains(needed)) return needed;
  const auto known =
      std::ranges::find_if(parts_, [&](const PixelRect& part) { return part.contains(needed); });
  if (known != parts_.end()) return *known;
  const int margin = parts_.empty() ? 0 : kMarginOfSecondPart << (parts_.size() - 1);
  const PixelRect part = needed.inflated(margin).intersected(decodable_);
  const bool whole = decodable_.area() <= std::max(kMostPixelsWhole, 2 * part.area()) ||
                     parts_.size() == kMostParts;
  return parts_.emplace_back(whole ? decodable_ : part);
}

void ImageParts::keepWithin(const PixelRect& decodable) {
  decodable_ = decodable;
  std::erase_if(parts_, [&](const PixelRect& part) { return !decodable.contains(part); });
}

}  // namespace offstage::renderer
