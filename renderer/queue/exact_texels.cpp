#include "renderer/queue/exact_texels.hpp"

#include <algorithm>
#include <cmath>

namespace offstage::renderer {
namespace {

// Up to here, an interpolated float is well within half of the filter's 1/256 of a texel.
constexpr double kFarthestTexel = 1024;

bool isOnFilterGrid(double texels) { return texels * 256 == std::round(texels * 256); }

bool isExact(const Frame& frame, const Patch& patch) {
  const Float4* image = &frame.constants[patch.firstConstant + 1];
  const auto [scale, b, c, d] = image[0];
  const auto [x, y, slotX, slotY] = image[1];
  if (patch.pointCount > 0 || b != 0 || c != 0 || d != scale || scale <= 0) return false;
  if (!isOnFilterGrid(scale / 2) || !isOnFilterGrid(x) || !isOnFilterGrid(y)) return false;
  const Rect scaled = Affine::scaling(scale, scale).boundsOf(toRect(patch.bounds).inflated(-0.5));
  const Rect read = scaled.moved(x, y);
  const Rect near = Rect{}.inflated(kFarthestTexel);
  return Rect{image[2][0], image[2][1], image[2][2], image[2][3]}.contains(read) &&
         near.contains(scaled) && near.contains(read.moved(slotX, slotY));
}

}  // namespace

bool hasExactTexels(const Frame& frame, const Batch& batch) {
  return std::ranges::all_of(batch, [&](CommandId id) {
    return std::ranges::all_of(patchesOf(frame, frame.commands[id]),
                               [&](const Patch& patch) { return isExact(frame, patch); });
  });
}

}  // namespace offstage::renderer
