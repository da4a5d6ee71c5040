// Highway includes this once for each set of instructions.
#if defined(OFFSTAGE_SIMD_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef OFFSTAGE_SIMD_LANES
#undef OFFSTAGE_SIMD_LANES
#else
#define OFFSTAGE_SIMD_LANES
#endif

#include "renderer/simd/kernels/patch_job.hpp"
#include "renderer/support/words.hpp"

HWY_BEFORE_NAMESPACE();
namespace offstage::renderer::HWY_NAMESPACE {

// A lane is a pixel. Floats meet only operations whose result IEEE 754 defines, so no estimate and
// no fused multiply-add, and every processor gives the same bits.

constexpr int kLanes = kWordLanes;  // Signed, as places in a picture are.
static_assert(kLanes <= kMostLanes);
using Floats = hn::Vec<decltype(kFloatTag)>;

// A value for each pixel of a job's row, with room for the last vector.
template <typename Value>
using Row = std::array<Value, kWidestJob + kMostLanes>;

HWY_INLINE Floats all(float value) { return hn::Set(kFloatTag, value); }

// The centres of the pixels from `left` on.
HWY_INLINE Floats centersFrom(int left) {
  return hn::Iota(kFloatTag, 0.5F) + all(static_cast<float>(left));
}
HWY_INLINE float centerOf(int pixel) { return static_cast<float>(pixel) + 0.5F; }

// NaN gives `low`.
HWY_INLINE Floats clamp(Floats value, Floats low, Floats high) {
  return hn::Min(hn::Max(value, low), high);
}
HWY_INLINE Floats saturate(Floats value) { return clamp(value, all(0), all(1)); }
HWY_INLINE Floats fraction(Floats value) { return value - hn::Floor(value); }
HWY_INLINE Floats lengthOf(Floats x, Floats y) { return hn::Sqrt(x * x + y * y); }

// From 2^23 on, a float's lowest bits are a whole number, so adding that rounds to the nearest
// even.
constexpr float kWholeFloats = 0x1p23F;

// For values from -1,024 to nearly 2^23. Negative results wrap round.
HWY_INLINE Words rounded(Floats value) {
  const Floats bias = all(kWholeFloats + 1024);
  return hn::BitCast(kWordTag, value + bias) - hn::BitCast(kWordTag, bias);
}

// Bytes as values from 0 to 1.
HWY_INLINE Floats unitsOf(Words bytes) {
  return hn::ConvertTo(kFloatTag, hn::BitCast(kIntTag, bytes)) * all(1.0F / 255);
}

// Two constants hold a map: a matrix by columns, and a translation. This gives x for axis 0, and y
// for 1.
HWY_INLINE Floats mapped(const Float4* map, int axis, Floats x, float y) {
  return all(map[0][axis]) * x + all(map[1][axis]) + all(map[0][2 + axis] * y);
}

// Premultiplied.
struct Colors {
  Floats r;
  Floats g;
  Floats b;
  Floats a;
};

HWY_INLINE Colors allColors(const Float4& c) {
  return {all(c[0]), all(c[1]), all(c[2]), all(c[3])};
}
HWY_INLINE Colors plus(const Colors& c, const Colors& d) {
  return {c.r + d.r, c.g + d.g, c.b + d.b, c.a + d.a};
}
HWY_INLINE Colors times(const Colors& c, const Colors& d) {
  return {c.r * d.r, c.g * d.g, c.b * d.b, c.a * d.a};
}
HWY_INLINE Colors times(const Colors& c, Floats factor) {
  return times(c, {factor, factor, factor, factor});
}
HWY_INLINE Colors saturate(const Colors& c) {
  return {saturate(c.r), saturate(c.g), saturate(c.b), saturate(c.a)};
}

HWY_INLINE Floats alphaOf(Words pixels) { return unitsOf(hn::ShiftRight<24>(pixels)); }

HWY_INLINE Colors colorsOf(Words pixels) {
  const Words low = allWords(0xff);
  return {unitsOf(pixels & low), unitsOf(hn::ShiftRight<8>(pixels) & low),
          unitsOf(hn::ShiftRight<16>(pixels) & low), alphaOf(pixels)};
}

// The byte is the lowest of the result, and the two above it are 0.
HWY_INLINE Words byteOf(Floats unit) {
  return hn::BitCast(kWordTag, unit * all(255) + all(kWholeFloats));
}

// The channels must be from 0 to 1.
HWY_INLINE Words pixelsOf(const Colors& c) {
  return (byteOf(c.r) & allWords(0xff)) | hn::ShiftLeft<8>(byteOf(c.g)) |
         hn::ShiftLeft<16>(byteOf(c.b)) | hn::ShiftLeft<24>(byteOf(c.a));
}

}  // namespace offstage::renderer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
