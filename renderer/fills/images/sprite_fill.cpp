#include "renderer/fills/images/sprite_fill.hpp"

#include "renderer/fills/shapes/hard_edges.hpp"

namespace offstage::renderer {
namespace {

// Of a larger bitmap, only what the clip shows is made.
constexpr double kLargestWholeSprite = 2048 * 2048;
// A slight enlargement is made once on the CPU too: it is sharper, and then drawn without
// filtering.
constexpr double kMostResampledScale = 1.25;

// The part of the image that becomes a bitmap, and that bitmap's size.
struct SpriteCrop {
  Rect crop;
  PixelSize size;
};

SpriteCrop chooseCrop(const SpriteQuad& quad, const Affine& toDevice, const Clip& clip,
                      const Limits& limits) {
  const Vec2 scale =
      quad.sampling == protocol::Sampling::Smooth ? toDevice.axisScales() : Vec2{1, 1};
  const Rect bounds = toDevice.boundsOf(quad.source);
  const double longest = std::max(bounds.width(), bounds.height());
  const bool whole =
      longest <= static_cast<double>(limits.maxSide - 2) &&
      (bounds.area() <= kLargestWholeSprite || clip.rect.inflated(1).contains(bounds));
  if (quad.sampling == protocol::Sampling::Smooth && whole && toDevice.keepsAxes() &&
      std::max(scale.x, scale.y) < kMostResampledScale && wholePixels(bounds)) {
    return {quad.source,
            {static_cast<int>(std::lround(quad.source.width() * scale.x)),
             static_cast<int>(std::lround(quad.source.height() * scale.y))}};
  }
  Rect crop = quad.source;
  if (!whole) {
    const double margin = 8 / std::min({scale.x, scale.y, 1.0});
    crop = crop.intersected(toDevice.inverse().boundsOf(clip.rect).inflated(margin));
  }
  crop = toRect(roundOut(crop.inflated(-1e-9)));
  return {crop,
          {shrunkSide(crop.width(), scale.x, limits), shrunkSide(crop.height(), scale.y, limits)}};
}

// Filtering into the transparent border anti-aliases the edge, provided that a texel is about a
// pixel wide or the edge is transparent anyway.
bool borderSmoothsEdge(const Sprite& sprite, const Affine& texelsToDevice) {
  if (hasTransparentEdge(sprite)) return true;
  const Vec2 scale = texelsToDevice.axisScales();
  return std::min(scale.x, scale.y) > 0.7 && std::max(scale.x, scale.y) < 1.2;
}

}  // namespace

bool hasTransparentEdge(const Sprite& sprite) {
  const PixelSize size = sprite.size();
  return PixelRect{1, 1, size.width - 1, size.height - 1}.contains(sprite.ink);
}

const PlacedSprite& spriteOfCrop(PaintContext& context, const SourceImage& image, const Rect& crop,
                                 PixelSize size) {
  checkTextureBytes(4 * size.area(), context.limits);
  return context.atlas.sprite(
      digestOf(image.digest, crop, size), image.workToResample(crop, size) + 2.0 * size.area(),
      [&] { return Sprite(image.resample(crop, size), Sprite::Border::Transparent); },
      [&] { return digestOf(image.subject(), crop); });
}

double shrinkingStep(double scale) {
  return scale > 0.85 ? 1 : std::exp2(std::ceil(4 * std::log2(scale) - 1e-9) / 4);
}

int shrunkSide(double side, double scale, const Limits& limits) {
  const double step = shrinkingStep(scale);
  return static_cast<int>(
      std::clamp(std::ceil(side * step - 1e-9), 1.0, static_cast<double>(limits.maxSide - 2)));
}

bool hasHardEdges(protocol::Sampling sampling, const Box& box) {
  return sampling == protocol::Sampling::Nearest && box.largestRadius() == 0;
}

void fillSprite(PaintContext& context, const SpriteQuad& quad, const Box& box, Material material,
                const View& view) {
  const bool hard = hasHardEdges(quad.sampling, box);
  if (view.silhouette && hard) return fillHardRect(context, material, box.rect, view);
  if (view.silhouette) return fillBox(context, material, box, view);
  const Affine toDevice = view.transform * quad.toLocal;
  if (!toDevice.invertible() || !toDevice.boundsOf(quad.source).overlaps(view.clip.rect)) return;
  const SpriteCrop chosen = chooseCrop(quad, toDevice, view.clip, context.limits);
  if (chosen.crop.empty()) return;
  const auto& [sprite, slot] = spriteOfCrop(context, quad.image, chosen.crop, chosen.size);
  if (sprite->ink.empty()) return;

  const Rect texels = toRect(chosen.size);
  const Affine texelsToDevice = toDevice * Affine::between(texels, chosen.crop);
  const bool smooth = quad.sampling == protocol::Sampling::Smooth;
  const bool showsAll = box.largestRadius() == 0 &&
                        box.rect.inflated(1e-6).contains(quad.toLocal.boundsOf(chosen.crop));
  const bool aligned = toDevice.keepsAxes() && wholePixels(view.transform.boundsOf(box.rect));
  if (smooth && showsAll && !aligned && borderSmoothsEdge(*sprite, texelsToDevice)) {
    material.addImage(slot, texelsToDevice.inverse(), texels.inflated(0.5), Filter::Bilinear);
    material.shortcuts.opaque = false;
    return sprite->outline.fill(context.recorder, withBoundlessBox(material), texelsToDevice,
                                view.clip);
  }
  Affine toTexels = texelsToDevice.inverse();
  if (hard && !aligned) toTexels = withTiesBroken(toTexels);
  material.addImage(slot, toTexels, texelCenters(chosen.size),
                    smooth ? Filter::Bilinear : Filter::Nearest);
  material.shortcuts.opaque &= sprite->opaque;
  // A turned rectangle with hard edges takes two patches, and a box takes one. They look the same
  // if the sprite's edge is transparent.
  const bool hidesEdges = !toDevice.keepsAxes() && showsAll && hasTransparentEdge(*sprite);
  if (hard && !hidesEdges) return fillHardRect(context, material, box.rect, view);
  fillBox(context, material, box, view);
}

}  // namespace offstage::renderer
