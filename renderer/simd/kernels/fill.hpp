// Highway includes this once for each set of instructions.
#if defined(OFFSTAGE_SIMD_FILL) == defined(HWY_TARGET_TOGGLE)
#ifdef OFFSTAGE_SIMD_FILL
#undef OFFSTAGE_SIMD_FILL
#else
#define OFFSTAGE_SIMD_FILL
#endif

#include <algorithm>
#include <numbers>

#include "renderer/simd/kernels/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace offstage::renderer::HWY_NAMESPACE {

HWY_INLINE Colors between(const Colors& from, const Colors& to, Floats t) {
  return {from.r + t * (to.r - from.r), from.g + t * (to.g - from.g), from.b + t * (to.b - from.b),
          from.a + t * (to.a - from.a)};
}

// atan2, to 0.00001. Mesa has these coefficients, so a hard stop falls on the same pixels.
HWY_INLINE Floats angleOf(Floats y, Floats x) {
  constexpr std::array kOddPowers{0.9999793128310355F,  -0.3326756418091246F, 0.1938924977115610F,
                                  -0.1173503194786851F, 0.0536813784310406F,  -0.0121323213173444F};
  constexpr float kHalfTurn = std::numbers::pi_v<float>;
  const Floats across = hn::Abs(x);
  const Floats up = hn::Abs(y);
  const Floats slope = hn::Min(across, up) / hn::Max(hn::Max(across, up), all(1e-30F));
  Floats angle = all(0);
  Floats power = slope;
  for (const float coefficient : kOddPowers) {
    angle = angle + power * all(coefficient);
    power = power * (slope * slope);
  }
  angle = hn::IfThenElse(up > across, all(kHalfTurn / 2) - angle, angle);
  angle = hn::IfThenElse(x < all(0), all(kHalfTurn) - angle, angle);
  return hn::IfThenElse(y < all(0), hn::Neg(angle), angle);
}

HWY_INLINE Colors rampAt(const PixelBuffer& ramp, const Float4& place, Floats offset) {
  const auto [x, y, toLast, unused] = place;
  const Words column = rounded(hn::Floor(offset * all(toLast) + all(0.5F)) + all(x));
  const Words inside = hn::Min(column, allWords(ramp.bounds().width() - 1));
  const uint32_t* row = ramp.pixels(std::clamp(static_cast<int>(y), 0, ramp.texels().bottom - 1));
  return colorsOf(hn::GatherIndex(kWordTag, row, hn::BitCast(kIntTag, inside)));
}

HWY_INLINE Colors fillAt(const CallInputs& call, const Float4* constants, Floats x, float y) {
  const Fill fill = call.program.fill;
  Floats offset = mapped(constants, 0, x, y);
  if (fill != Fill::Linear) {
    const Floats down = mapped(constants, 1, x, y);
    if (fill == Fill::Corners) {
      const Floats across = saturate(offset);
      return saturate(between(between(allColors(constants[2]), allColors(constants[3]), across),
                              between(allColors(constants[5]), allColors(constants[4]), across),
                              saturate(down)));
    }
    offset = fill == Fill::Radial
                 ? lengthOf(offset, down)
                 : fraction(angleOf(offset, all(1e-20F) - down) * all(0.15915494F));
  }
  offset = offset * all(constants[1][2]) + all(constants[1][3]);
  if (!call.program.ramp) {
    return between(allColors(constants[2]), allColors(constants[3]), saturate(offset));
  }
  const bool repeats = constants[3][0] > 0.5F;
  return rampAt(*call.ramp, constants[2], saturate(repeats ? fraction(offset) : offset));
}

}  // namespace offstage::renderer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
