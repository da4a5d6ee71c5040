#pragma once

#include <span>

#include "renderer/queue/frame.hpp"

// Which texels a patch reads. This must follow patch.frag.
namespace offstage::renderer {

// In the order of State::textures().
enum class Input : uint8_t { RampTexture, ImageTexture, MaskTexture, ClipTexture };

// A copy of a patch's constants.
class PatchConstants {
 public:
  PatchConstants(const Frame& frame, const Program& program, const Patch& patch);

  std::span<const Float4> values() const { return std::span(values_).first(program_.constants()); }

  // At least the texels of `input` that the pixels of `part` read, in the space of its `bounds`.
  PixelRect read(Input input, const PixelRect& bounds, const PixelRect& part) const;
  // For when the input's texels have all moved by this much in their texture.
  void followMove(Input input, int x, int y);

 private:
  Rect readOfImage(const PixelRect& part) const;
  size_t firstOf(Input input) const;

  Program program_;
  std::array<Float4, kMostConstants> values_;
};

// Calls `visit(input, texture)` for each texture that patches of this state sample.
template <typename Visit>
void forEachInput(const State& state, Visit&& visit) {
  if (state.ramp != kNoTexture) visit(Input::RampTexture, state.ramp);
  if (state.program.filter != Filter::None) visit(Input::ImageTexture, state.image);
  if (state.mask != kNoTexture) visit(Input::MaskTexture, state.mask);
  if (state.clip != kNoTexture) visit(Input::ClipTexture, state.clip);
}

}  // namespace offstage::renderer
