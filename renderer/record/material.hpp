#pragma once

#include <span>

#include "protocol/base/assert.hpp"
#include "renderer/record/view.hpp"

namespace offstage::renderer {

Float4 premultiplied(const Color& color);
// In linear light, and not premultiplied.
Float4 linearOf(const Color& color);

inline Float4 float4(double x, double y, double z, double w) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z),
          static_cast<float>(w)};
}

// Where a bitmap's first pixel lies.
struct TextureSlot {
  TextureId texture = kNoTexture;
  int x = 0;
  int y = 0;
};

// How pixels are shaded: a state with its constants.
// It is built in the shader's order: colour, fill, image, coverage.
class Material {
 public:
  // `color` under the view's colour filter, tint and blend mode.
  Material(const Color& color, const View& view);
  explicit Material(const Color& color) : Material(color, View{}) {}
  static Material ofPremultiplied(const Float4& color);

  void add(const Float4& constant) {
    OFFSTAGE_ASSERT(count_ < constants_.size());
    constants_[count_++] = constant;
  }
  // A map takes two constants, the second of which has room for two more numbers.
  void addMap(const Affine& map, double z, double w);
  // `toTexels` maps frame pixels to the bitmap's own, which are then confined to `bounds`.
  void addImage(const TextureSlot& slot, Affine toTexels, const Rect& bounds, Filter filter);

  std::span<const Float4> constants() const { return {constants_.data(), count_}; }

  // The same pixels with no `pendingFilter`: it has been applied to the colour, or else is in
  // `forShader`, whose count is otherwise 0.
  Material withFilterSettled(ColorFilter& forShader) const;

  State state;
  Shortcuts shortcuts;  // `opaque` is about the paint alone, not its coverage.
  // Where a filter is applied depends on what is added later, so the recorder settles it.
  const ColorFilter* pendingFilter = nullptr;

 private:
  std::array<Float4, kMostConstants> constants_;
  size_t count_ = 0;
  Color unfiltered_;  // While a filter is pending, the first constant has only its alpha.
};

// `map` takes a frame pixel to a texel of the mask: x and y scales, then x and y offsets.
Material withMask(Material material, TextureId mask, const Float4& map);

// The centres of a bitmap's outer texels: confining to them extends its edges.
inline Rect texelCenters(PixelSize size) { return {0.5, 0.5, size.width - 0.5, size.height - 0.5}; }

}  // namespace offstage::renderer
