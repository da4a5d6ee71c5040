#pragma once

#include <array>
#include <compare>

#include "renderer/queue/state.hpp"

namespace offstage::renderer {

// A row each for red, green and blue: the weights of those three, and an offset.
using ColorMatrix = std::array<Float4, 3>;

// patch.frag applies this many.
constexpr int kMostColorMatrices = 3;

// Matrices that act in turn on a straight colour, which is clamped after each. Alpha is kept.
struct ColorFilter {
  std::array<ColorMatrix, kMostColorMatrices> matrices{};
  uint8_t count = 0;
  // If not, filtering a mix of colours gives the same as mixing the filtered ones.
  bool clamps = false;

  auto operator<=>(const ColorFilter&) const = default;

  Color apply(const Color& color) const;
  // The filter that first multiplies by the red, green and blue of `color`.
  ColorFilter after(const Color& color) const;
};

}  // namespace offstage::renderer
