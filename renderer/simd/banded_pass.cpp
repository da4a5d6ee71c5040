#include "renderer/simd/banded_pass.hpp"

#include <algorithm>

#include "protocol/base/assert.hpp"
#include "renderer/simd/polygon_spans.hpp"
#include "renderer/support/prefetch.hpp"

namespace offstage::renderer {
namespace {

constexpr size_t kPatchesAhead = 3;

int64_t rowsOfPatches(const Frame& frame, const Pass& pass) {
  int64_t rows = 0;
  for (const Pass::Call& call : pass.calls) {
    for (const CommandId id : *call.commands) {
      for (const Patch& patch : patchesOf(frame, frame.commands[id])) rows += patch.bounds.height();
    }
  }
  return rows;
}

int bandRowsFor(const Frame& frame, const Pass& pass) {
  constexpr int kPixelsInBand = 64 << 10;
  // A patch is listed in each band that it touches, so very many tall ones get taller bands.
  constexpr int kMostListed = 1 << 20;
  // Encoders read multiples of this.
  constexpr int kStep = 32;
  const int64_t rows = std::max<int64_t>(kPixelsInBand / std::max(1, pass.wanted.width()),
                                         rowsOfPatches(frame, pass) / kMostListed);
  return static_cast<int>(std::max<int64_t>(1, rows / kStep)) * kStep;
}

const Upload& maskUnder(const PixelRect& area, const Float4& map, UploadFinder& masks) {
  const Upload& mask = masks.find(
      PixelRect::fromSize(maskTexel(map, 0, area.left), maskTexel(map, 1, area.top), 1, 1));
  OFFSTAGE_ASSERT(mask.bytes != nullptr);
  return mask;
}

}  // namespace

BandedPass::BandedPass(const Frame& frame, Pass pass, DrawPatch drawPatch)
    : frame_(frame),
      pass_(std::move(pass)),
      drawPatch_(drawPatch),
      bandRows_(bandRowsFor(frame, pass_)) {
  if (pass_.wanted.empty()) return;
  bands_.resize(bandAt(pass_.wanted.bottom - 1) + 1);
  for (uint32_t call = 0; call < pass_.calls.size(); ++call) {
    for (const CommandId id : *pass_.calls[call].commands) sortIntoBands(call, frame.commands[id]);
  }
}

void BandedPass::sortIntoBands(uint32_t call, const DrawCommand& command) {
  const bool covered = command.shortcuts.covered;
  UploadFinder* masks = covered ? nullptr : pass_.calls[call].masks;
  const int lastConstant = pass_.calls[call].inputs.program.constants() - 1;
  for (const Patch& patch : patchesOf(frame_, command)) {
    const PixelRect area = patch.bounds.intersected(pass_.wanted);
    if (area.empty()) continue;
    const Upload* mask =
        masks != nullptr
            ? &maskUnder(area, frame_.constants[patch.firstConstant + lastConstant], *masks)
            : nullptr;
    for (int band = bandAt(area.top), last = bandAt(area.bottom - 1); band <= last; ++band) {
      bands_[band].push_back({&patch, mask, call, covered});
    }
  }
}

PixelRect BandedPass::withRestOfBand(PixelRect area) const {
  const PixelRect& wanted = pass_.wanted;
  if (area.width() < wanted.width() || !area.overlaps(wanted)) return area;
  const int end = wanted.top + (bandAt(area.bottom - 1) + 1) * bandRows_;
  area.bottom = std::max(area.bottom, std::min(end, wanted.bottom));
  return area;
}

void BandedPass::drawOn(const PixelBuffer& target) {
  const PixelRect area = pass_.wanted.intersected(target.bounds());
  if (area.empty()) return;
  for (int band = bandAt(area.top); band <= bandAt(area.bottom - 1); ++band) {
    const int top = pass_.wanted.top + band * bandRows_;
    drawBand(target, area.intersected({area.left, top, area.right, top + bandRows_}), bands_[band]);
  }
}

void BandedPass::drawBand(const PixelBuffer& target, const PixelRect& area,
                          std::span<const PatchInBand> patches) {
  if (pass_.clear) drawWide({.blending = false, .target = &target}, {&*pass_.clear, area});
  while (!patches.empty()) {
    const uint32_t call = patches.front().call;
    const auto end = std::ranges::upper_bound(patches, call, {}, &PatchInBand::call);
    CallInputs inputs = pass_.calls[call].inputs;
    inputs.target = &target;
    // Nothing shows outside a clip's mask.
    drawCall(inputs, inputs.program.clipped ? area.intersected(inputs.clip->bounds()) : area,
             {patches.begin(), end});
    patches = {end, patches.end()};
  }
}

void BandedPass::drawCall(CallInputs inputs, const PixelRect& area,
                          std::span<const PatchInBand> patches) {
  if (area.empty()) return;
  PixelBuffer backdrop;
  if (inputs.program.mix != protocol::Blend::Normal) {
    // Patches that overlap within a call do not see each other, as in GL.
    backdrop = PixelBuffer(area);
    for (const PatchInBand& each : patches)
      copyPixels(*inputs.target, each.patch->bounds, backdrop);
    inputs.backdrop = &backdrop;
  }
  for (size_t i = 0; i < patches.size(); ++i) {
    prefetchAfter(inputs, area, patches.subspan(i));
    const auto& [patch, mask, call, covered] = patches[i];
    PatchJob job{&frame_.constants[patch->firstConstant], patch->bounds.intersected(area), nullptr,
                 mask, covered};
    if (job.area.empty()) continue;
    if (patch->pointCount > 0) {
      findSpans(std::span(frame_.points).subspan(patch->firstPoint, patch->pointCount), job.area,
                spans_);
      job.spans = spans_.data();
    }
    drawWide(inputs, job);
  }
}

// A patch says where its constants are, and those where its mask is, so each is fetched in its
// turn.
void BandedPass::prefetchAfter(const CallInputs& inputs, const PixelRect& area,
                               std::span<const PatchInBand> rest) const {
  if (rest.size() > 3 * kPatchesAhead) prefetch(*rest[3 * kPatchesAhead].patch);
  if (rest.size() > 2 * kPatchesAhead) {
    const PatchInBand& later = rest[2 * kPatchesAhead];
    prefetchBytes(&frame_.constants[later.patch->firstConstant], 2 * sizeof(Float4));
    if (later.mask != nullptr) __builtin_prefetch(later.mask);
  }
  if (rest.size() > kPatchesAhead) prefetchMask(inputs, area, rest[kPatchesAhead]);
}

// A small piece's rows lie too far apart, and are too few, for the processor to foresee them.
void BandedPass::prefetchMask(const CallInputs& inputs, const PixelRect& area,
                              const PatchInBand& coming) const {
  constexpr int kMostRows = 16;
  if (coming.mask == nullptr) return;
  const Float4& map =
      frame_.constants[coming.patch->firstConstant + inputs.program.constants() - 1];
  const PixelRect drawn = coming.patch->bounds.intersected(area);
  if (drawn.empty()) return;
  const PixelRect& place = coming.mask->place;
  const PixelRect read =
      PixelRect::fromSize(maskTexel(map, 0, drawn.left), maskTexel(map, 1, drawn.top),
                          drawn.width(), std::min(drawn.height(), kMostRows))
          .intersected(place)
          .moved(-place.left, -place.top);
  if (read.empty()) return;
  for (int y = read.top; y < read.bottom; ++y) {
    const uint8_t* row = coming.mask->bytes.get() + ptrdiff_t{y} * place.width();
    __builtin_prefetch(row + read.left);
    __builtin_prefetch(row + read.right - 1);
  }
}

void BandedPass::drawWide(const CallInputs& inputs, PatchJob job) const {
  for (const int right = job.area.right; job.area.left < right; job.area.left += kWidestJob) {
    job.area.right = std::min(job.area.left + kWidestJob, right);
    drawPatch_(inputs, job);
  }
}

void copyPixels(const PixelBuffer& from, const PixelRect& area, const PixelBuffer& to) {
  const PixelRect shared = area.intersected(from.bounds()).intersected(to.bounds());
  if (shared.empty()) return;
  for (int y = shared.top; y < shared.bottom; ++y) {
    std::copy_n(from.at(shared.left, y), shared.width(), to.at(shared.left, y));
  }
}

}  // namespace offstage::renderer
