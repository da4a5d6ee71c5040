#include "renderer/drawables/common/image_box.hpp"

namespace offstage::renderer {

Size boxKeepingAspect(Size natural, const protocol::Extent& width, const protocol::Extent& height) {
  const double aspect = natural.width / natural.height;
  if (width.size && height.size) return {width.resolve(0), height.resolve(0)};
  // The side that is given, or else the natural width, is bounded by the limits of both sides.
  double wanted = natural.width;
  if (width.size) wanted = *width.size;
  if (height.size) wanted = *height.size * aspect;
  const double fitting = std::min({wanted, width.max, height.max * aspect});
  const double kept = std::max({fitting, width.min, height.min * aspect});
  if (kept == wanted && height.size) return {kept, *height.size};
  if (kept == natural.width) return {kept, height.bound(natural.height)};
  return {width.bound(kept), height.bound(kept / aspect)};
}

Size boxWithinPixels(Size box, Size pixels, bool rounded, const Resolution& resolution) {
  const double ratio = resolution.pixelRatio;
  const double slack = (rounded ? 0.5 + 0.5 * ratio : 0) + 1e-6;  // In output pixels.
  if (box.width * ratio <= pixels.width + slack && box.height * ratio <= pixels.height + slack) {
    return box;
  }
  const auto longest = [&](double side) {
    const double logical = side / ratio;
    return resolution.roundsDown && logical > 1 ? std::floor(logical + 1e-9) : logical;
  };
  const double width = longest(pixels.width);
  const double height = longest(pixels.height);
  if (width * box.height <= height * box.width) return {width, box.height * width / box.width};
  return {box.width * height / box.height, height};
}

}  // namespace offstage::renderer
