#pragma once

#include <optional>
#include <vector>

#include "renderer/queue/plan.hpp"
#include "renderer/queue/upload_finder.hpp"
#include "renderer/simd/kernels/patch_job.hpp"

namespace offstage::renderer {

// Draw calls that follow each other on one target.
struct Pass {
  struct Call {
    const Batch* commands = nullptr;
    CallInputs inputs;
    UploadFinder* masks = nullptr;  // If the program reads one.
  };

  const PixelBuffer* target = nullptr;
  PixelRect wanted;             // Nothing outside it is touched.
  std::optional<Float4> clear;  // Comes before the calls.
  std::vector<Call> calls;
};

// Draws all of the calls on one band of rows before the next, so that the band stays in the cache.
void drawInBands(const Frame& frame, const Pass& pass, DrawPatch drawPatch);

// Both buffers must hold all of `area`.
void copyPixels(const PixelBuffer& from, const PixelRect& area, const PixelBuffer& to);

}  // namespace offstage::renderer
