// Highway includes this once for each set of instructions.
#if defined(OFFSTAGE_SIMD_BLEND_MODES) == defined(HWY_TARGET_TOGGLE)
#ifdef OFFSTAGE_SIMD_BLEND_MODES
#undef OFFSTAGE_SIMD_BLEND_MODES
#else
#define OFFSTAGE_SIMD_BLEND_MODES
#endif

#include "renderer/simd/kernels/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace offstage::renderer::HWY_NAMESPACE {

// The modes of blend.glsl. `b` is the backdrop and `s` the source, both with straight alpha.

HWY_INLINE Floats nonZero(Floats divisor) { return hn::Max(divisor, all(1e-6F)); }

HWY_INLINE Floats hardLight(Floats b, Floats s) {
  return hn::IfThenElse(s <= all(0.5F), all(2) * b * s,
                        all(1) - all(2) * (all(1) - b) * (all(1) - s));
}

HWY_INLINE Floats softLight(Floats b, Floats s) {
  const Floats lifted =
      hn::IfThenElse(b <= all(0.25F), ((all(16) * b - all(12)) * b + all(4)) * b, hn::Sqrt(b));
  return b + (all(2) * s - all(1)) * hn::IfThenElse(s <= all(0.5F), b * (all(1) - b), lifted - b);
}

HWY_NOINLINE inline Floats blendChannel(protocol::Blend mode, Floats b, Floats s) {
  using enum protocol::Blend;
  switch (mode) {
    case Multiply:
      return b * s;
    case Overlay:
      return hardLight(s, b);
    case HardLight:
      return hardLight(b, s);
    case Darken:
      return hn::Min(b, s);
    case Lighten:
      return hn::Max(b, s);
    case ColorDodge:
      return hn::Min(b / nonZero(all(1) - s), all(1));
    case ColorBurn:
      return all(1) - hn::Min(hn::Max(all(1) - b - all(1e-6F), all(0)) / nonZero(s), all(1));
    case SoftLight:
      return softLight(b, s);
    case Difference:
      return hn::Abs(b - s);
    default:
      return b + s - all(2) * b * s;
  }
}

using Rgb = std::array<Floats, 3>;

HWY_INLINE Floats luminosityOf(const Rgb& c) {
  return c[2] * all(0.11F) + c[1] * all(0.59F) + c[0] * all(0.3F);
}
HWY_INLINE Floats lowestOf(const Rgb& c) { return hn::Min(c[0], hn::Min(c[1], c[2])); }
HWY_INLINE Floats highestOf(const Rgb& c) { return hn::Max(c[0], hn::Max(c[1], c[2])); }

HWY_INLINE Rgb withLuminosity(Rgb c, Floats l) {
  const Floats shift = l - luminosityOf(c);
  for (Floats& channel : c) channel = channel + shift;
  const Floats low = lowestOf(c);
  const Floats high = highestOf(c);
  for (Floats& v : c) {
    v = hn::IfThenElse(low < all(0), l + (v - l) * l / nonZero(l - low), v);
    v = hn::IfThenElse(high > all(1), l + (v - l) * (all(1) - l) / nonZero(high - l), v);
  }
  return c;
}

HWY_INLINE Rgb withSaturationOf(Rgb c, const Rgb& other) {
  const Floats wanted = highestOf(other) - lowestOf(other);
  const Floats low = lowestOf(c);
  const Floats own = highestOf(c) - low;
  for (Floats& v : c) v = hn::IfThenElseZero(own > all(1e-5F), (v - low) * wanted / own);
  return c;
}

HWY_INLINE Rgb blend(protocol::Blend mode, const Rgb& b, const Rgb& s) {
  using protocol::Blend;
  if (mode < Blend::Hue) {
    return {blendChannel(mode, b[0], s[0]), blendChannel(mode, b[1], s[1]),
            blendChannel(mode, b[2], s[2])};
  }
  Rgb result = mode == Blend::Hue || mode == Blend::Color ? s : b;
  if (mode == Blend::Hue || mode == Blend::Saturation) {
    result = withSaturationOf(result, mode == Blend::Hue ? b : s);
  }
  return withLuminosity(result, luminosityOf(mode == Blend::Luminosity ? s : b));
}

HWY_INLINE Rgb straightOf(const Colors& c) {
  const Floats alpha = nonZero(c.a);
  return {hn::Min(c.r / alpha, all(1)), hn::Min(c.g / alpha, all(1)), hn::Min(c.b / alpha, all(1))};
}

// The source that, drawn over the backdrop in the usual way, gives the blended result.
HWY_INLINE Colors mixWithBackdrop(protocol::Blend mode, const Colors& source,
                                  const Colors& backdrop) {
  const Rgb blended = blend(mode, straightOf(backdrop), straightOf(source));
  Rgb mixed{source.r, source.g, source.b};
  for (int i = 0; i < 3; ++i) {
    mixed[i] = mixed[i] * (all(1) - backdrop.a) + saturate(blended[i]) * source.a * backdrop.a;
  }
  return {mixed[0], mixed[1], mixed[2], source.a};
}

}  // namespace offstage::renderer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
