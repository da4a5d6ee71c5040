#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "protocol/model/paint.hpp"

namespace offstage::renderer {

using Float4 = std::array<float, 4>;

// An index into Frame::textures.
enum class TextureId : int32_t {};
constexpr TextureId kNoTexture{-1};
constexpr TextureId kFrameTexture{0};

// An index into Frame::colorFilters.
enum class ColorFilterId : int32_t {};

// A fragment is colour x fill x image x coverage x clip. Each factor is a function of the pixel's
// position and of constants alone, so geometry decides which pixels are shaded and never how. That
// is why a patch can be cut by a clip, or by what hides it, without changing a pixel.
// patch.frag gives the meaning of each factor's constants.
enum class Fill : uint8_t { Solid, Linear, Radial, Conic, Corners };
enum class Filter : uint8_t { None, Nearest, Bilinear, Blur };
enum class Channels : uint8_t { Color, Alpha, AlphaAboveThreshold, Luminance };
enum class Coverage : uint8_t { Full, Masked, Box, Ring, Edges, Fade };

// Selects one small shader. llvmpipe runs both sides of a branch, so a general one is slow.
struct Program {
  Fill fill = Fill::Solid;
  bool ramp = false;  // The gradient's colours are in a texture, not in two constants.
  Filter filter = Filter::None;
  bool repeat = false;
  Channels channels = Channels::Color;
  uint8_t matrices = 0;  // Of a colour filter, which acts on fill x image.
  Coverage coverage = Coverage::Full;
  bool clipped = false;
  protocol::Blend mix = protocol::Blend::Normal;  // A mode that must read the backdrop.
  // A draw call sets these, never a command.
  bool plain = false;         // Only gives a colour, which has 8 bits.
  bool interpolated = false;  // The constants are not flat inputs.
  bool exactTexels = false;   // The image's place is interpolated, not worked out for each pixel.

  auto operator<=>(const Program&) const = default;

  // A patch's constants are its colour, then these, in this order.
  constexpr int fillConstants() const {
    if (fill == Fill::Solid) return 0;
    return fill == Fill::Corners ? 6 : 4;
  }
  constexpr int imageConstants() const {
    return std::array{0, 3, 3, 5}[static_cast<size_t>(filter)];
  }
  constexpr int coverageConstants() const {
    return std::array{0, 1, 3, 4, 3, 1}[static_cast<size_t>(coverage)];
  }
  constexpr int constants() const {
    return 1 + fillConstants() + imageConstants() + coverageConstants();
  }
};

constexpr int kMostConstants = 14;
constexpr int kMostInterpolatedConstants = 4;

// What GL's fixed-function blending does with the fragment.
enum class Compositing : uint8_t { Over, Add, Screen, Erase };

// Off is 2D. The others draw an Object3d, multisampled.
enum class Depth : uint8_t { Off, Ignore, Test, TestAndWrite };

// Commands can share a draw call only if their states are equal.
struct State {
  Program program;
  Compositing compositing = Compositing::Over;
  Depth depth = Depth::Off;
  TextureId ramp = kNoTexture;
  TextureId image = kNoTexture;
  TextureId mask = kNoTexture;
  TextureId clip = kNoTexture;
  ColorFilterId colorFilter{};  // If the program has matrices.

  auto operator<=>(const State&) const = default;

  std::array<TextureId, 4> textures() const { return {ramp, image, mask, clip}; }
  bool is3d() const { return depth != Depth::Off; }
  bool readsBackdrop() const { return program.mix != protocol::Blend::Normal; }
};

// Cheaper ways to the same pixels. They never split a batch: a draw call takes those that all of
// its commands allow.
struct Shortcuts {
  bool opaque = false;        // No need to blend.
  bool texelCenters = false;  // No need to filter.
  bool covered = false;       // No need to work out coverage.

  Shortcuts operator&(const Shortcuts& other) const {
    return {opaque && other.opaque, texelCenters && other.texelCenters, covered && other.covered};
  }
};

}  // namespace offstage::renderer
