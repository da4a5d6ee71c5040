#include "renderer/record/material.hpp"

namespace offstage::renderer {
namespace {

// Snaps a map that takes pixel centres to texel centres, so that filtering is exactly a copy.
bool snapToTexels(Affine& map) {
  const Affine whole{std::round(map.a), std::round(map.b), std::round(map.c),
                     std::round(map.d), std::round(map.e), std::round(map.f)};
  const double linearError = std::abs(map.a - whole.a) + std::abs(map.b - whole.b) +
                             std::abs(map.c - whole.c) + std::abs(map.d - whole.d);
  const bool snaps = linearError < 1e-8 && whole.keepsAxes() &&
                     std::abs(whole.determinant()) == 1 &&
                     std::abs(map.e - whole.e) + std::abs(map.f - whole.f) < 1e-3;
  if (snaps) map = whole;
  return snaps;
}

}  // namespace

Float4 premultiplied(const Color& color) {
  return {color.r * color.a, color.g * color.a, color.b * color.a, color.a};
}

Float4 linearOf(const Color& color) {
  return float4(linearOfSrgb(color.r), linearOfSrgb(color.g), linearOfSrgb(color.b), color.a);
}

Material::Material(const Color& color, const View& view)
    : pendingFilter(view.silhouette ? nullptr : view.colorFilter), unfiltered_(color) {
  const Color own = pendingFilter != nullptr ? kWhite.faded(color.a) : color;
  const Color tinted = view.silhouette ? kWhite : own * view.tint;
  const protocol::Blend blend = view.silhouette ? protocol::Blend::Normal : view.blend;
  add(premultiplied(tinted));
  if (blend == protocol::Blend::Add) {
    state.compositing = Compositing::Add;
  } else if (blend == protocol::Blend::Screen) {
    state.compositing = Compositing::Screen;
  } else {
    state.program.mix = blend;
  }
  shortcuts = {.opaque = tinted.a == 1 && blend == protocol::Blend::Normal, .covered = true};
}

Material Material::ofPremultiplied(const Float4& color) {
  Material material(kWhite.faded(color[3]));
  material.constants_[0] = color;
  return material;
}

Material Material::withFilterSettled(ColorFilter& forShader) const {
  Material settled = *this;
  settled.pendingFilter = nullptr;
  const Program& program = state.program;
  const bool imageHasColors = program.filter != Filter::None && program.channels == Channels::Color;
  if (program.fill != Fill::Solid || imageHasColors) {
    forShader = pendingFilter->after(unfiltered_);
    settled.state.program.matrices = forShader.count;
  } else {
    const Color color = pendingFilter->apply(unfiltered_);
    const auto [r, g, b, a] = constants_[0];
    settled.constants_[0] = {r * color.r, g * color.g, b * color.b, a};
  }
  return settled;
}

void Material::addMap(const Affine& map, double z, double w) {
  add(float4(map.a, map.b, map.c, map.d));
  add(float4(map.e, map.f, z, w));
}

void Material::addImage(const TextureSlot& slot, Affine toTexels, const Rect& bounds,
                        Filter filter) {
  state.image = slot.texture;
  state.program.filter = filter;
  shortcuts.texelCenters = toTexels.keepsAxes() && snapToTexels(toTexels);
  addMap(toTexels, slot.x, slot.y);
  add(float4(bounds.left, bounds.top, bounds.right, bounds.bottom));
}

Material withMask(Material material, TextureId mask, const Float4& map) {
  material.state.program.coverage = Coverage::Masked;
  material.state.mask = mask;
  material.shortcuts.covered = false;
  material.add(map);
  return material;
}

}  // namespace offstage::renderer
