#include "renderer/effects/blur.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"

namespace offstage::renderer {
namespace {

// The shader's taps reach three sigmas only up to this sigma.
constexpr double kLargestKernelSigma = 3;
constexpr int kKernelPairs = 5;
// Below this, a pixel gives its neighbours less than half a level.
constexpr double kSmallestVisibleSigma = 0.28;

TextureId paintWhole(PaintContext& context, const Material& material, const PixelRect& region,
                     int scale) {
  context.recorder.beginPainting(region, scale);
  context.recorder.fill(material, region, {toRect(region)});
  return context.recorder.endPainting();
}

Surface halve(PaintContext& context, const Surface& source, BlurEdge edge) {
  const PixelRect bounds = context.recorder.frame().textures[source.texture].bounds;
  Material material(kWhite);
  material.addImage({source.texture}, {2, 0, 0, 2, -1.0 * bounds.left, -1.0 * bounds.top},
                    texelCenters(sizeOf(bounds)), Filter::Bilinear);
  // The grid is the frame's, so the result does not depend on where the layer happens to begin.
  const PixelRect half = roundOut(Affine::scaling(0.5, 0.5).boundsOf(toRect(bounds)));
  const int scale = 2 * source.scale;
  return {
      paintWhole(context, material, half.inflated(edge == BlurEdge::Transparent ? 1 : 0), scale),
      scale};
}

struct Kernel {
  std::array<double, kKernelPairs> offsets{};
  std::array<double, kKernelPairs> weights{};
  int radius = 0;
};

Kernel kernelOf(double sigma) {
  Kernel kernel{.radius = static_cast<int>(std::ceil(3 * sigma))};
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
                  const Kernel& kernel, BlurEdge edge) {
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
                                     bounds.right + growth.x, bounds.bottom + growth.y});
  return {paintWhole(context, material, region, source.scale), source.scale};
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

Surface blur(PaintContext& context, TextureId texture, double sigma, BlurEdge edge) {
  Surface surface{texture};
  if (sigma < kSmallestVisibleSigma) return surface;
  while (sigma > kLargestKernelSigma * surface.scale) surface = halve(context, surface, edge);
  // Shrinking and enlarging blur too: by the variance of a box and of a tent.
  const double area = 1.0 * surface.scale * surface.scale;
  const double spent = surface.scale > 1 ? (area - 1) / 12 + area / 6 : 0;
  const Kernel kernel = kernelOf(std::sqrt((sigma * sigma - spent) / area));
  return blurAlong(context, blurAlong(context, surface, {1, 0}, kernel, edge), {0, 1}, kernel,
                   edge);
}

PixelRect addSurface(PaintContext& context, Material& material, const Surface& surface,
                     Vec2 offset) {
  const PixelRect bounds = context.recorder.frame().textures[surface.texture].bounds;
  // Rounded to the filter's 1/256 of a texel, so that the map is exact wherever the surface begins.
  const auto stepped = [&](double value) {
    return std::round(value * 256 / surface.scale) * surface.scale / 256;
  };
  const Affine toDevice = Affine::translation({stepped(offset.x), stepped(offset.y)}) *
                          Affine::scaling(surface.scale, surface.scale) *
                          Affine::translation({1.0 * bounds.left, 1.0 * bounds.top});
  material.addImage({surface.texture}, toDevice.inverse(), texelCenters(sizeOf(bounds)),
                    Filter::Bilinear);
  material.shortcuts.opaque = false;
  return roundOut(toDevice.boundsOf({0, 0, 1.0 * bounds.width(), 1.0 * bounds.height()}));
}

}  // namespace offstage::renderer
