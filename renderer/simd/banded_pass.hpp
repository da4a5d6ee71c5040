#pragma once

#include <optional>
#include <span>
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

  PixelRect wanted;             // Nothing outside it is touched.
  std::optional<Float4> clear;  // Comes before the calls.
  std::vector<Call> calls;
};

// Draws all of a pass's calls on one band of rows before the next, so the band stays in the cache.
class BandedPass {
 public:
  BandedPass(const Frame& frame, Pass pass, DrawPatch drawPatch);

  // Rows of the whole width go on to the end of their last band, since drawing a part of a band
  // goes through all of its patches.
  PixelRect withRestOfBand(PixelRect area) const;
  // `target` may be any part of the texture.
  void drawOn(const PixelBuffer& target);

 private:
  struct PatchInBand {
    const Patch* patch;
    const Upload* mask;
    uint32_t call;
    bool covered;
  };

  int bandAt(int y) const { return (y - pass_.wanted.top) / bandRows_; }
  void sortIntoBands(uint32_t call, const DrawCommand& command);
  void drawBand(const PixelBuffer& target, const PixelRect& area,
                std::span<const PatchInBand> patches);
  void drawCall(CallInputs inputs, const PixelRect& area, std::span<const PatchInBand> patches);
  // GCC would drop a call of these, as having no effect.
  [[gnu::always_inline]] inline void prefetchAfter(const CallInputs& inputs, const PixelRect& area,
                                                   std::span<const PatchInBand> rest) const;
  [[gnu::always_inline]] inline void prefetchMask(const CallInputs& inputs, const PixelRect& area,
                                                  const PatchInBand& coming) const;
  void drawWide(const CallInputs& inputs, PatchJob job) const;

  const Frame& frame_;
  Pass pass_;
  DrawPatch drawPatch_;
  int bandRows_;
  std::vector<std::vector<PatchInBand>> bands_;
  std::vector<RowSpan> spans_;
};

// Copies the part of `area` that both buffers have.
void copyPixels(const PixelBuffer& from, const PixelRect& area, const PixelBuffer& to);

}  // namespace offstage::renderer
