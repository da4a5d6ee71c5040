#include "renderer/effects/box_shadow.hpp"

#include "renderer/fills/shapes/box_parts.hpp"
#include "renderer/fills/shapes/figure_fill.hpp"
#include "renderer/support/parts_around.hpp"

namespace offstage::renderer {
namespace {

constexpr double kLargestShadowMask = 1024 * 1024;
constexpr int kLongestShadowMask = 2048;
constexpr double kSmallestShadowSigma = 0.5;
// Computing a side in the shader costs half of reading it from the mask, but takes a draw call of
// its own.
constexpr int kLongShadowSides = 400;

// How much of the pixels from 0 to `count` a blurred interval covers.
std::vector<float> blurredInterval(double from, double to, double sigma, int count) {
  const double k = 1 / (sigma * std::numbers::sqrt2);
  std::vector<float> cover(count);
  for (int i = 0; i < count; ++i) {
    cover[i] =
        static_cast<float>(std::erf((to - i - 0.5) * k) - std::erf((from - i - 0.5) * k)) / 2;
  }
  return cover;
}

// A blurred rectangle is the product of two blurred intervals, so the box is cut into thin ones.
CoverageMask blurBox(const Box& box, double sigma, PixelSize size, bool inverted) {
  const Rect& rect = box.rect;
  const protocol::Radii& r = box.radii;
  const double straightTop = rect.top + std::max(r[0], r[1]);
  const double straightBottom = rect.bottom - std::max(r[2], r[3]);
  std::vector<float> sum(size.area());
  for (double top = rect.top; top < rect.bottom;) {
    const bool straight = top >= straightTop && top < straightBottom;
    const double bottom = straight ? straightBottom : std::min(top + sigma / 4, rect.bottom);
    const double down = (top + bottom) / 2 - rect.top;
    const double up = rect.height() - down;
    const std::vector<float> across = blurredInterval(
        rect.left + std::max(arcInset(r[0], down), arcInset(r[3], up)),
        rect.right - std::max(arcInset(r[1], down), arcInset(r[2], up)), sigma, size.width);
    const std::vector<float> along = blurredInterval(top, bottom, sigma, size.height);
    for (int y = 0; y < size.height; ++y) {
      if (along[y] < 1e-5F) continue;
      for (int x = 0; x < size.width; ++x) sum[y * size.width + x] += along[y] * across[x];
    }
    top = bottom;
  }
  Mask mask(size);
  std::transform(sum.begin(), sum.end(), mask.bytes.begin(), [&](float cover) {
    return static_cast<uint8_t>(std::lrint(255 * (inverted ? 1 - cover : cover)));
  });
  return CoverageMask::whole({0, 0, size.width, size.height}, std::move(mask));
}

// One axis of the nine-patch. The mask is `length` texels long and starts at pixel `start`. Its
// texel `middle` is repeated over `cut` more pixels.
struct Stretch {
  int start;
  int length;
  int middle;
  int cut;

  struct Part {
    int from;
    int to;
    double scale;
    double offset;
  };

  std::array<Part, 3> parts(int texel) const {
    const int split = start + middle;
    return {Part{start, split, 1, 1.0 * texel - start},
            Part{split, split + cut, 0, texel + middle + 0.5},
            Part{split + cut, start + length + cut, 1, 1.0 * texel - start - cut}};
  }
};

Stretch stretchOf(double from, double to, double firstRadius, double lastRadius, double reach) {
  const auto start = static_cast<int>(std::floor(from - reach));
  const auto end = static_cast<int>(std::ceil(to + reach));
  const auto flatFrom = static_cast<int>(std::ceil(from + firstRadius + reach));
  const auto flatTo = static_cast<int>(std::floor(to - lastRadius - reach));
  const int cut = std::max(0, flatTo - flatFrom - 1);
  return {start, end - start - cut, cut > 0 ? flatFrom - start : 0, cut};
}

// For the part of a blurred box that at most one of its sides reaches.
Material withFade(Material material, const PixelRect& part, const Rect& box, double sigma,
                  bool inverted) {
  material.state.program.coverage = Coverage::Fade;
  material.shortcuts.covered = false;
  const double k = 1 / sigma;
  Float4 sigmasInside = float4(0, 0, 4, 0);
  if (part.left < box.left) sigmasInside = float4(k, 0, -k * box.left, 0);
  if (part.right > box.right) sigmasInside = float4(-k, 0, k * box.right, 0);
  if (part.top < box.top) sigmasInside = float4(0, k, -k * box.top, 0);
  if (part.bottom > box.bottom) sigmasInside = float4(0, -k, k * box.bottom, 0);
  for (float& term : sigmasInside) term = inverted ? -term : term;
  material.add(sigmasInside);
  return material;
}

void fillAround(PaintContext& context, const Material& material, const PixelRect& hole,
                const Clip& clip) {
  for (const PixelRect& part : partsAround(hole, roundOut(clip.rect))) {
    if (!part.empty()) context.recorder.fill(material, part, clip);
  }
}

}  // namespace

bool paintBoxShadow(PaintContext& context, const Box& box, const protocol::Shadow& shadow,
                    const View& view) {
  View moved = view;
  moved.transform = view.transform * Affine::translation(shadow.offset);
  const Affine& transform = moved.transform;
  const Material material(shadow.color, view);
  if (shadow.blur == 0) {
    fillBox(context, material, box, moved);
    return true;
  }
  const double sigma = shadow.blur / 2 * transform.a;
  const double reach = 3 * sigma;
  const Rect rect = transform.boundsOf(box.rect);
  constexpr double kFarthestShadow = 1 << 20;
  if (transform.b != 0 || transform.c != 0 || !keepsCircles(transform) ||
      sigma < kSmallestShadowSigma ||
      !Rect{}.inflated(kFarthestShadow).contains(rect.inflated(reach))) {
    return false;
  }
  protocol::Radii r = box.radii;
  if (transform.d < 0) std::reverse(r.begin(), r.end());
  for (double& radius : r) radius *= transform.a;
  const Stretch x =
      stretchOf(rect.left, rect.right, std::max(r[0], r[3]), std::max(r[1], r[2]), reach);
  const Stretch y =
      stretchOf(rect.top, rect.bottom, std::max(r[0], r[1]), std::max(r[2], r[3]), reach);
  const PixelSize size{x.length, y.length};
  if (size.area() > kLargestShadowMask || std::max(size.width, size.height) > kLongestShadowMask)
    return false;

  const Box small{{rect.left - x.start, rect.top - y.start, rect.right - x.start - x.cut,
                   rect.bottom - y.start - y.cut},
                  r};
  const double work = 12.0 * size.area() + 200 * small.largestRadius() / sigma * size.width;
  const TextureSlot slot =
      context.atlas
          .mask(
              digestOf("shadow", small, sigma, size, shadow.inset), work,
              [&] { return blurBox(small, sigma, size, shadow.inset); },
              [&] { return digestOf(static_cast<float>(sigma), shadow.inset); })
          .slot;
  const bool fadesSides = x.cut > 0 && y.cut > 0 && x.cut + y.cut >= kLongShadowSides;
  const auto fillParts = [&](bool corners) {
    for (const Stretch::Part& row : y.parts(slot.y)) {
      for (const Stretch::Part& column : x.parts(slot.x)) {
        if (corners != (row.scale != 0 && column.scale != 0)) continue;
        if (shadow.inset && row.scale == 0 && column.scale == 0) continue;
        const PixelRect part{column.from, row.from, column.to, row.to};
        const Float4 map = float4(column.scale, row.scale, column.offset, row.offset);
        context.recorder.fill(corners || !fadesSides
                                  ? withMask(material, slot.texture, map)
                                  : withFade(material, part, rect, sigma, shadow.inset),
                              part, view.clip);
      }
    }
  };
  fillParts(true);
  fillParts(false);
  if (shadow.inset) {
    fillAround(context, material,
               PixelRect::fromSize(x.start, y.start, x.length + x.cut, y.length + y.cut),
               view.clip);
  }
  return true;
}

}  // namespace offstage::renderer
