#include "renderer/effects/blur/blur.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"
#include "renderer/effects/blur/cell_grid.hpp"

namespace offstage::renderer {
namespace {

// In sigmas. What lies beyond would move a hard edge by less than a level.
constexpr double kKernelReach = 2.8;
// The shader has taps enough only up to this sigma.
constexpr double kLargestKernelSigma = 3;
constexpr int kKernelPairs = 5;
// Below this, a pixel gives its neighbours less than half a level.
constexpr double kSmallestVisibleSigma = 0.28;

Surface halve(PaintContext& context, const Surface& source, BlurEdge edge) {
  const PixelRect half = scaledOut(context.recorder.frame().textures[source.texture].bounds, 0.5)
                             .inflated(edge == BlurEdge::Transparent ? 1 : 0);
  context.recorder.beginPainting(half, 2 * source.scale);
  fillHalved(context, source.texture, {&half, 1});
  return {context.recorder.endPainting(), 2 * source.scale};
}

struct Kernel {
  std::array<double, kKernelPairs> offsets{};
  std::array<double, kKernelPairs> weights{};
  int radius = 0;
};

Kernel kernelOf(double sigma) {
  // An odd radius takes no more taps than the even one below it.
  Kernel kernel{.radius = static_cast<int>(std::ceil(kKernelReach * sigma - 0.5)) | 1};
  const auto weightAt = [&](int x) {
    // Both sides take half of the centre.
    return x > kernel.radius ? 0 : std::exp(-x * x / (2 * sigma * sigma)) / (x == 0 ? 2 : 1);
  };
  double total = 0;
  for (int i = 0; i < kKernelPairs; ++i) {
    const double both = weightAt(2 * i) + weightAt(2 * i + 1);
    kernel.weights[i] = both;
    kernel.offsets[i] = both > 0 ? 2 * i + std::round(256 * weightAt(2 * i + 1) / both) / 256 : 0;
    total += 2 * both;
  }
  for (double& weight : kernel.weights) weight /= total;
  return kernel;
}

Surface blurAlong(PaintContext& context, const Surface& source, Vec2 direction,
                  const Kernel& kernel, BlurEdge edge, const PixelRect& wanted) {
  if (source.texture == kNoTexture) return source;
  const PixelRect bounds = context.recorder.frame().textures[source.texture].bounds;
  const Rect confines = texelCenters(sizeOf(bounds));
  const auto& [offsets, weights, radius] = kernel;
  Material material(kWhite);
  material.state.program.filter = Filter::Blur;
  material.state.image = source.texture;
  material.add(float4(direction.x, direction.y, offsets[4], weights[4]));
  material.add(float4(-bounds.left, -bounds.top, 0, 0));
  material.add(float4(confines.left, confines.top, confines.right, confines.bottom));
  material.add(float4(offsets[0], offsets[1], offsets[2], offsets[3]));
  material.add(float4(weights[0], weights[1], weights[2], weights[3]));
  const Vec2 growth = direction * (edge == BlurEdge::Transparent ? radius : 0);
  const PixelRect region = roundOut({bounds.left - growth.x, bounds.top - growth.y,
                                     bounds.right + growth.x, bounds.bottom + growth.y})
                               .intersected(wanted);
  context.recorder.beginPainting(region, source.scale);
  context.recorder.fill(material, region, {toRect(region)});
  return {context.recorder.endPainting(), source.scale};
}

}  // namespace

double sigmaOf(double radius, const Affine& transform, const Limits& limits) {
  const double pixels = radius * std::sqrt(std::abs(transform.determinant()));
  if (!(pixels <= static_cast<double>(limits.maxSide))) {
    throw limitError(
        Limit::Side,
        fmt::format("a blur of {:.0f} output pixels is wider than the largest frame, {} "
                    "(<limit>)",
                    pixels, limits.maxSide));
  }
  return pixels / 2;
}

int scaleForBlur(double sigma) {
  int scale = 1;
  while (sigma > kLargestKernelSigma * scale) scale *= 2;
  return scale;
}

Surface blur(PaintContext& context, Surface surface, double sigma, BlurEdge edge,
             const Rect& shown) {
  if (sigma < kSmallestVisibleSigma) return surface;
  while (surface.scale < scaleForBlur(sigma)) surface = halve(context, surface, edge);
  // Shrinking and enlarging blur too: by the variance of a box and of a tent.
  const double area = 1.0 * surface.scale * surface.scale;
  const double spent = surface.scale > 1 ? (area - 1) / 12 + area / 6 : 0;
  const Kernel kernel = kernelOf(std::sqrt((sigma * sigma - spent) / area));
  // Enlarging reads one texel further.
  const PixelRect wanted = scaledOut(roundOut(shown), 1.0 / surface.scale).inflated(1);
  const PixelRect taller{wanted.left, wanted.top - kernel.radius, wanted.right,
                         wanted.bottom + kernel.radius};
  surface = blurAlong(context, surface, {1, 0}, kernel, edge, taller);
  return blurAlong(context, surface, {0, 1}, kernel, edge, wanted);
}

}  // namespace offstage::renderer
