#include "renderer/record/surface.hpp"

#include <cmath>

namespace offstage::renderer {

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
  return roundOut(toDevice.boundsOf(toRect(sizeOf(bounds))));
}

void addTransformedSurface(PaintContext& context, Material& material, const Surface& surface,
                           const Affine& toSurface) {
  const PixelRect bounds = context.recorder.frame().textures[surface.texture].bounds;
  const Affine toTexels = Affine::translation({-1.0 * bounds.left, -1.0 * bounds.top}) *
                          Affine::scaling(1.0 / surface.scale, 1.0 / surface.scale) * toSurface;
  material.addImage({surface.texture}, toTexels, texelCenters(sizeOf(bounds)), Filter::Bilinear);
  material.shortcuts.opaque = false;
}

void fillSurface(PaintContext& context, Material material, const Surface& surface, Vec2 offset,
                 const Clip& clip) {
  if (surface.texture == kNoTexture) return;
  const PixelRect bounds = addSurface(context, material, surface, offset);
  context.recorder.fill(material, bounds, clip);
}

void markShownAt(Frame& frame, TextureId first, const PixelRect& bounds) {
  for (TextureId id = first; id < frame.textures.nextId(); id = idAfter(id)) {
    if (auto* painting = std::get_if<Painting>(&frame.textures[id].content))
      painting->shownAt = bounds;
  }
}

}  // namespace offstage::renderer
