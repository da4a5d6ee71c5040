// Highway includes this once for each set of instructions.
#if defined(OFFSTAGE_SIMD_BYTES) == defined(HWY_TARGET_TOGGLE)
#ifdef OFFSTAGE_SIMD_BYTES
#undef OFFSTAGE_SIMD_BYTES
#else
#define OFFSTAGE_SIMD_BYTES
#endif

#include <type_traits>

#include "renderer/simd/kernels/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace offstage::renderer::HWY_NAMESPACE {

// Filtering and compositing work on bytes, and round as llvmpipe does on a processor with AVX2.

// Applies `operation` to the parts of the words, as if they were vectors of that type.
template <typename Part, typename Operation, typename... Vectors>
HWY_INLINE Words onParts(Operation operation, Vectors... words) {
#if HWY_TARGET == HWY_SCALAR
  // This target's one lane cannot be divided.
  const hn::ScalableTag<Part> part;
  uint32_t result = 0;
#pragma GCC unroll 4
  for (unsigned shift = 0; shift < 32; shift += 8 * sizeof(Part)) {
    const auto one = operation(hn::Set(part, static_cast<Part>(hn::GetLane(words) >> shift))...);
    result |= uint32_t{static_cast<std::make_unsigned_t<Part>>(hn::GetLane(one))} << shift;
  }
  return allWords(result);
#else
  const hn::Repartition<Part, decltype(kWordTag)> parts;
  return hn::BitCast(kWordTag, operation(hn::BitCast(parts, words)...));
#endif
}

// Two channels of each pixel, 16 bits apart: red and blue, or green and alpha.
HWY_INLINE Words evenChannels(Words pixels) { return pixels & allWords(0x00ff00ff); }
HWY_INLINE Words oddChannels(Words pixels) {
  return onParts<uint16_t>([](auto pair) HWY_ATTR { return hn::ShiftRight<8>(pair); }, pixels);
}
HWY_INLINE Words joinChannels(Words even, Words odd) { return even | hn::ShiftLeft<8>(odd); }
HWY_INLINE Words inBothHalves(Words value) { return value | hn::ShiftLeft<16>(value); }

// For `filterBetween`, from a place in 256ths of a texel.
HWY_INLINE Words filterWeightAt(Words place) {
  return inBothHalves(hn::ShiftLeft<7>(place & allWords(0xff)));
}

HWY_INLINE Words filterBetween(Words from, Words to, Words weight) {
  const auto between = [](auto a, auto b, auto t)
                           HWY_ATTR { return a + hn::MulFixedPoint15(b - a, t); };
  return joinChannels(onParts<int16_t>(between, evenChannels(from), evenChannels(to), weight),
                      onParts<int16_t>(between, oddChannels(from), oddChannels(to), weight));
}

// Multiplies the channels by factors from 0 to 255, which stand for 0 to 1. Each factor is given
// twice, in both bytes of a half, which makes it a share of 65,535.
HWY_INLINE Words scaled(Words pixels, Words evenFactors, Words oddFactors) {
  const auto scale = [](auto upperByte, auto factor, auto half)
                         HWY_ATTR { return hn::MulHigh(upperByte, factor) + half; };
  const Words upper = allWords(0xff00ff00);
  const Words half = allWords(0x00800080);
  const Words even =
      onParts<uint16_t>([](auto pair) HWY_ATTR { return hn::ShiftLeft<8>(pair); }, pixels);
  return oddChannels(onParts<uint16_t>(scale, even, evenFactors, half)) |
         (onParts<uint16_t>(scale, pixels & upper, oddFactors, half) & upper);
}

// The same for one factor, given once in each half, and rounded exactly.
HWY_INLINE Words exactlyScaled(Words pixels, Words factor) {
  const auto scale = [](auto channel, auto by, auto half, auto toByte)
                         HWY_ATTR { return hn::MulHigh(channel * by + half, toByte); };
  const Words half = allWords(0x00800080);
  const Words toByte = allWords(0x01010101);
  return joinChannels(onParts<uint16_t>(scale, evenChannels(pixels), factor, half, toByte),
                      onParts<uint16_t>(scale, oddChannels(pixels), factor, half, toByte));
}

HWY_INLINE Words sumOf(Words first, Words second) {
  return onParts<uint8_t>([](auto a, auto b) HWY_ATTR { return hn::SaturatedAdd(a, b); }, first,
                          second);
}

// What is left of the target under the source's alpha.
HWY_INLINE Words showingThrough(Words source, Words target) {
  alignas(16) static constexpr std::array<uint32_t, 4> kAlphaBytes{0x03030303, 0x07070707,
                                                                   0x0b0b0b0b, 0x0f0f0f0f};
  const Words factor =
      hn::TableLookupBytes(hn::Not(source), hn::LoadDup128(kWordTag, kAlphaBytes.data()));
  return scaled(target, factor, factor);
}

HWY_INLINE Words composite(Compositing compositing, Words source, Words target) {
  if (compositing == Compositing::Over) [[likely]] {
    return sumOf(source, showingThrough(source, target));
  }
  if (compositing == Compositing::Add) return sumOf(source, target);
  if (compositing == Compositing::Erase) return showingThrough(source, target);
  const Words even = evenChannels(hn::Not(source));
  const Words odd = oddChannels(hn::Not(source));
  return sumOf(source, scaled(target, joinChannels(even, even), joinChannels(odd, odd)));
}

}  // namespace offstage::renderer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
