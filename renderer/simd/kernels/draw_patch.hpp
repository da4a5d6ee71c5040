// Highway includes this once for each set of instructions.
#if defined(OFFSTAGE_SIMD_DRAW_PATCH) == defined(HWY_TARGET_TOGGLE)
#ifdef OFFSTAGE_SIMD_DRAW_PATCH
#undef OFFSTAGE_SIMD_DRAW_PATCH
#else
#define OFFSTAGE_SIMD_DRAW_PATCH
#endif

#include <algorithm>

#include "protocol/base/assert.hpp"
#include "renderer/simd/kernels/fragments.hpp"

HWY_BEFORE_NAMESPACE();
namespace offstage::renderer::HWY_NAMESPACE {

template <typename Source>
HWY_INLINE void drawRows(const CallInputs& call, const PatchJob& job, bool blending,
                         Source& source) {
  // Copied, because the compiler must assume that storing pixels changes the originals.
  const Compositing compositing = call.compositing;
  const PixelRect area = job.area;
  const RowSpan* spans = job.spans;
  const size_t stride = call.target->pixelStride();
  uint32_t* row = call.target->at(area.left, area.top);
  for (int y = area.top; y < area.bottom; ++y, row += stride) {
    const RowSpan span = spans != nullptr ? spans[y - area.top] : RowSpan{area.left, area.right};
    const int left = std::max(span.left, area.left);
    const int count = std::min(span.right, area.right) - left;
    if (count <= 0) continue;
    source.startRow(left, count, y);
    uint32_t* target = row + (left - area.left);
    for (int i = 0; i < count; i += kLanes) {
      Words pixels = source.at(i);
      if (blending) pixels = composite(compositing, pixels, wordsAt(target + i));
      if (count - i < kLanes) {
        pixels = hn::IfThenElse(hn::FirstN(kWordTag, count - i), pixels, wordsAt(target + i));
      }
      storeWords(pixels, target + i);
    }
  }
}

inline void drawPlainColor(const CallInputs& call, const PatchJob& job) {
  const bool hides = job.constants[0][3] == 1 && call.compositing == Compositing::Over;
  PlainColor source(job.constants[0]);
  drawRows(call, job, call.blending && !hides, source);
}

template <typename Shade>
HWY_INLINE void drawThroughMask(const CallInputs& call, const PatchJob& job, Shade shade) {
  MaskRows rows(job, job.constants[1]);
  MaskedColor<Shade> source(rows, shade);
  drawRows(call, job, call.blending, source);
}

// The colour's channels must be from 0 to 1.
inline void drawMaskedColor(const CallInputs& call, const PatchJob& job) {
  const Colors color = allColors(job.constants[0]);
  const Words bytes = pixelsOf(color);
  const Colors nearest = colorsOf(bytes);
  const Floats error = hn::Abs(color.r - nearest.r) + hn::Abs(color.g - nearest.g) +
                       hn::Abs(color.b - nearest.b) + hn::Abs(color.a - nearest.a);
  // A product of two bytes, over 255, is never within 1/510 of a half. So for a colour of whole
  // bytes, as most opaque ones are, integers round as the floats do, in half the time.
  if (hn::GetLane(error) < 1e-6F) {
    return drawThroughMask(call, job, [bytes](Words levels) HWY_ATTR {
      return exactlyScaled(bytes, inBothHalves(levels));
    });
  }
  drawThroughMask(call, job, [color](Words levels) HWY_ATTR {
    return pixelsOf(times(color, unitsOf(levels)));
  });
}

template <typename Rows>
void drawPlainImage(const CallInputs& call, const PatchJob& job, Rows rows) {
  PlainImage<Rows> source(rows);
  drawRows(call, job, call.blending, source);
}

inline void drawAnyFragment(const CallInputs& call, const PatchJob& job) {
  AnyFragment source(call, job);
  drawRows(call, job, call.blending, source);
}

inline void drawPatch(const CallInputs& call, const PatchJob& job) {
  const Program& program = call.program;
  const Float4& color = job.constants[0];
  const Coverage coverage = job.covered ? Coverage::Full : program.coverage;
  const bool simple = program.fill == Fill::Solid && program.matrices == 0 && !program.clipped &&
                      program.mix == protocol::Blend::Normal;
  if (simple && program.filter == Filter::None) {
    if (coverage == Coverage::Full) return drawPlainColor(call, job);
    const bool inRange = std::ranges::min(color) >= 0 && std::ranges::max(color) <= 1;
    if (coverage == Coverage::Masked && inRange) return drawMaskedColor(call, job);
  } else if (simple && coverage == Coverage::Full && program.channels == Channels::Color &&
             color == Float4{1, 1, 1, 1}) {
    return program.filter == Filter::Blur
               ? drawPlainImage(call, job, BlurRows(*call.image, job.constants + 1))
               : drawPlainImage(call, job, ImageRows(program, *call.image, job.constants + 1));
  }
  OFFSTAGE_ASSERT(program.filter != Filter::Blur);  // A pass of a blur is always plain.
  drawAnyFragment(call, job);
}

}  // namespace offstage::renderer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
