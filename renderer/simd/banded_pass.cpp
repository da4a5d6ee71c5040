#include "renderer/simd/banded_pass.hpp"

#include <algorithm>

#include "protocol/base/assert.hpp"
#include "renderer/simd/polygon_spans.hpp"

namespace offstage::renderer {
namespace {

constexpr int kPixelsInBand = 64 << 10;
// A patch is set up again in each band that it touches.
constexpr int kFewestBandRows = 16;

struct PatchInBand {
  const Patch* patch;
  const Upload* mask;
  uint32_t call;
  bool covered;
};

class BandPainter {
 public:
  BandPainter(const Frame& frame, const Pass& pass, DrawPatch drawPatch)
      : frame_(frame), pass_(pass), drawPatch_(drawPatch) {}

  void draw(const PixelRect& band, std::span<const PatchInBand> patches) {
    if (pass_.clear) drawWide({.blending = false, .target = pass_.target}, {&*pass_.clear, band});
    while (!patches.empty()) {
      const uint32_t call = patches.front().call;
      const auto end = std::ranges::upper_bound(patches, call, {}, &PatchInBand::call);
      drawCall(pass_.calls[call].inputs, band, {patches.begin(), end});
      patches = {end, patches.end()};
    }
  }

 private:
  void drawCall(CallInputs inputs, const PixelRect& band, std::span<const PatchInBand> patches) {
    PixelBuffer backdrop;
    if (inputs.program.mix != protocol::Blend::Normal) {
      // Patches that overlap within a call do not see each other, as in GL.
      backdrop = PixelBuffer(band);
      for (const PatchInBand& each : patches) {
        copyPixels(*pass_.target, each.patch->bounds.intersected(band), backdrop);
      }
      inputs.backdrop = &backdrop;
    }
    for (const auto& [patch, mask, call, covered] : patches) {
      PatchJob job{&frame_.constants[patch->firstConstant], patch->bounds.intersected(band),
                   nullptr, mask, covered};
      // Nothing shows outside a clip's mask.
      if (inputs.program.clipped) job.area = job.area.intersected(inputs.clip->bounds());
      if (job.area.empty()) continue;
      if (patch->pointCount > 0) {
        findSpans(std::span(frame_.points).subspan(patch->firstPoint, patch->pointCount), job.area,
                  spans_);
        job.spans = spans_.data();
      }
      drawWide(inputs, job);
    }
  }

  void drawWide(const CallInputs& inputs, PatchJob job) const {
    for (const int right = job.area.right; job.area.left < right; job.area.left += kWidestJob) {
      job.area.right = std::min(job.area.left + kWidestJob, right);
      drawPatch_(inputs, job);
    }
  }

  const Frame& frame_;
  const Pass& pass_;
  DrawPatch drawPatch_;
  std::vector<RowSpan> spans_;
};

const Upload& maskUnder(const PixelRect& area, const Float4& map, UploadFinder& masks) {
  const Upload& mask = masks.find(
      PixelRect::fromSize(maskTexel(map, 0, area.left), maskTexel(map, 1, area.top), 1, 1));
  OFFSTAGE_ASSERT(mask.bytes != nullptr);
  return mask;
}

std::vector<std::vector<PatchInBand>> sortIntoBands(const Frame& frame, const Pass& pass,
                                                    int bandRows) {
  std::vector<std::vector<PatchInBand>> bands((pass.wanted.height() - 1) / bandRows + 1);
  for (uint32_t call = 0; call < pass.calls.size(); ++call) {
    const auto& [commands, inputs, masks] = pass.calls[call];
    const int constants = inputs.program.constants();
    for (const CommandId id : *commands) {
      const DrawCommand& command = frame.commands[id];
      for (const Patch& patch : patchesOf(frame, command)) {
        const PixelRect area = patch.bounds.intersected(pass.wanted);
        if (area.empty()) continue;
        const size_t end = patch.firstConstant + constants;
        OFFSTAGE_ASSERT(end <= frame.constants.size());
        const bool covered = command.shortcuts.covered;
        const Upload* mask = masks != nullptr && !covered
                                 ? &maskUnder(area, frame.constants[end - 1], *masks)
                                 : nullptr;
        const int last = (area.bottom - 1 - pass.wanted.top) / bandRows;
        for (int band = (area.top - pass.wanted.top) / bandRows; band <= last; ++band) {
          bands[band].push_back({&patch, mask, call, covered});
        }
      }
    }
  }
  return bands;
}

}  // namespace

void drawInBands(const Frame& frame, const Pass& pass, DrawPatch drawPatch) {
  const PixelRect& wanted = pass.wanted;
  if (wanted.empty()) return;
  OFFSTAGE_ASSERT(pass.target->bounds().contains(wanted));
  const int bandRows = std::max(kFewestBandRows, kPixelsInBand / wanted.width());
  BandPainter painter(frame, pass, drawPatch);
  int top = wanted.top;
  for (const std::vector<PatchInBand>& patches : sortIntoBands(frame, pass, bandRows)) {
    painter.draw(wanted.intersected({wanted.left, top, wanted.right, top + bandRows}), patches);
    top += bandRows;
  }
}

void copyPixels(const PixelBuffer& from, const PixelRect& area, const PixelBuffer& to) {
  OFFSTAGE_ASSERT(from.bounds().contains(area) && to.bounds().contains(area));
  for (int y = area.top; y < area.bottom; ++y) {
    std::copy_n(from.at(area.left, y), area.width(), to.at(area.left, y));
  }
}

}  // namespace offstage::renderer
