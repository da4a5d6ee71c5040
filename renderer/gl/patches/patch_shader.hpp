#pragma once

#include <initializer_list>

#include "renderer/queue/patch_variant.hpp"

namespace offstage::renderer {

// A set of small numbers, flags or values of an enum.
template <typename Value>
class AnyOf {
 public:
  constexpr AnyOf(std::initializer_list<Value> values) {
    for (const Value value : values) bits_ |= bitOf(value);
  }

  static constexpr AnyOf upTo(Value last) {
    AnyOf all{last};
    all.bits_ = 2 * all.bits_ - 1;
    return all;
  }

  constexpr bool has(Value value) const { return (bits_ & bitOf(value)) != 0; }
  constexpr bool isOnly(Value value) const { return bits_ == bitOf(value); }

  auto operator<=>(const AnyOf&) const = default;

 private:
  static constexpr uint32_t bitOf(Value value) { return uint32_t{1} << static_cast<int>(value); }

  uint32_t bits_ = 0;
};

// One GL program: the patch shader, compiled for these values of each member of a Program. Where
// there are several it chooses as it runs, and llvmpipe works out all of them.
struct PatchShader {
  AnyOf<Fill> fill{Fill::Solid};
  AnyOf<bool> ramp{false};
  AnyOf<Filter> filter{Filter::None};
  AnyOf<bool> repeat{false};
  AnyOf<Channels> channels{Channels::Color};
  AnyOf<uint8_t> matrices{0};
  AnyOf<Coverage> coverage{Coverage::Full};
  AnyOf<bool> clipped{false};
  AnyOf<protocol::Blend> mix{protocol::Blend::Normal};
  // It also does every kind of compositing, all under one blend function.
  bool general = false;
  // As in a Program. These change no pixel.
  bool plain = false;
  bool interpolated = false;
  bool exactTexels = false;

  auto operator<=>(const PatchShader&) const = default;

  bool canDraw(const Program& program) const;

  // It takes its constants where this program has them, which has the most of each factor.
  Program layout() const;
};

// What llvmpipe compiles once: a program for one kind of target and of blending.
struct ShaderVariant {
  PatchShader shader;
  bool onFrame = true;  // The frame's format is not that of other paintings.
  bool blending = true;
  Compositing compositing = Compositing::Over;

  auto operator<=>(const ShaderVariant&) const = default;

  bool canDraw(const PatchVariant& call) const;

  // Tells apart the variants of one program.
  uint32_t state() const {
    return 2 * (blending ? 1 + static_cast<uint32_t>(compositing) : 0) + (onFrame ? 1 : 0);
  }
};

// The quickest for such calls, which draws no others.
ShaderVariant ownVariantOf(const PatchVariant& call);

}  // namespace offstage::renderer
