#pragma once

#include "renderer/queue/frame.hpp"
#include "renderer/queue/mask_texel.hpp"
#include "renderer/simd/kernels/pixel_buffer.hpp"

namespace offstage::renderer {

// What the patches of a draw call share. A texture that the program does not read may be null.
struct CallInputs {
  Program program;
  Compositing compositing = Compositing::Over;
  bool blending = true;
  const ColorFilter* colorFilter = nullptr;
  const PixelBuffer* ramp = nullptr;
  const PixelBuffer* image = nullptr;
  const PixelBuffer* clip = nullptr;
  const PixelBuffer* backdrop = nullptr;  // The target as it was before the call.
  const PixelBuffer* target = nullptr;
};

// The pixels of one row, from `left` to before `right`.
struct RowSpan {
  int left = 0;
  int right = 0;
};

// The kernels keep rows of this many pixels on the stack.
constexpr int kWidestJob = 512;

// A part of a patch, to be shaded and composited.
struct PatchJob {
  const Float4* constants = nullptr;
  PixelRect area;                  // Inside the target, and at most kWidestJob wide.
  const RowSpan* spans = nullptr;  // Of a polygon, one for each row of the area.
  const Upload* mask = nullptr;    // Masks are many and each is read once, so they get no page.
  bool covered = false;            // Its coverage is known to be full.
};

using DrawPatch = void (*)(const CallInputs& call, const PatchJob& job);

}  // namespace offstage::renderer
