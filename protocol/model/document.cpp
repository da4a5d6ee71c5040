#include "protocol/model/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "protocol/base/error.hpp"

namespace offstage::protocol {

int outputSide(double logical, double pixelRatio, const Limits& limits) {
  const double pixels = std::round(logical * pixelRatio);
  if (pixels > std::min(static_cast<double>(limits.maxSide), kLargestNumber)) {
    throw limitError(
        Limit::Side,
        fmt::format("The output would be {} pixels on a side; the limit is {} (<limit>)", pixels,
                    limits.maxSide));
  }
  if (pixels >= 1) return static_cast<int>(pixels);
  throw Error(ErrorCode::InvalidValue,
              fmt::format("A side of {} at a pixelRatio of {} has no pixels; it needs at least one",
                          logical, pixelRatio));
}

PixelSize outputSize(Size logical, double pixelRatio, const Limits& limits) {
  const PixelSize size{outputSide(logical.width, pixelRatio, limits),
                       outputSide(logical.height, pixelRatio, limits)};
  if (size.area() <= limits.maxFramePixels) return size;
  throw limitError(Limit::FramePixels,
                   fmt::format("The output would be {}x{}, which is {} pixels; the limit is {} "
                               "(<limit>)",
                               size.width, size.height, size.area(), limits.maxFramePixels));
}

}  // namespace offstage::protocol
