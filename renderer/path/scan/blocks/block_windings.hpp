// Highway includes this once for each set of instructions.
#if defined(OFFSTAGE_PATH_BLOCK_WINDINGS) == defined(HWY_TARGET_TOGGLE)
#ifdef OFFSTAGE_PATH_BLOCK_WINDINGS
#undef OFFSTAGE_PATH_BLOCK_WINDINGS
#else
#define OFFSTAGE_PATH_BLOCK_WINDINGS
#endif

#include <cstring>

#include "renderer/path/scan/blocks/chain_parts.hpp"

HWY_BEFORE_NAMESPACE();
namespace offstage::renderer::HWY_NAMESPACE {

using LineTag = hn::CappedTag<uint8_t, kBlockLines>;
using Lines = hn::Vec<LineTag>;  // A byte for each of some lines of a block.

// What a line that is inside all across a pixel counts.
constexpr int kWholePixel = kSamplesAcross << BlockScan::kWayBits;

// The counts are those of a block's four columns, on the lines from `line`.
HWY_INLINE void writeLevels(const Lines (&counts)[kBlockSide], size_t line,
                            BlockScan::Levels& levels) {
#if HWY_TARGET == HWY_SCALAR
  uint8_t* const row = &levels.bytes[line - line % kSamplesAcross];
  std::array<uint16_t, kBlockSide> sums{};  // They are kept after the row's levels.
  if (line % kSamplesAcross > 0) std::memcpy(&sums, row + kBlockSide, sizeof sums);
  for (int x = 0; x < kBlockSide; ++x) {
    sums[x] += GetLane(counts[x]) >> BlockScan::kWayBits;
    row[x] = sums[x] - (sums[x] > 128 ? 1 : 0);
  }
  std::memcpy(row + kBlockSide, &sums, sizeof sums);
#else
  const LineTag d;
  const hn::Repartition<uint16_t, LineTag> halves;
  const auto ofEight =
      Or(Or(SumsOf8(counts[0]), hn::ShiftLeft<16>(SumsOf8(counts[1]))),
         Or(hn::ShiftLeft<32>(SumsOf8(counts[2])), hn::ShiftLeft<48>(SumsOf8(counts[3]))));
  const auto sums =
      hn::ShiftRight<BlockScan::kWayBits>(BitCast(halves, Add(ofEight, Shuffle01(ofEight))));
  const auto upTo255 = Sub(sums, hn::ShiftRight<8>(Add(sums, Set(halves, 127))));
  const auto lowBytes = BitCast(d, Set(hn::Repartition<uint32_t, LineTag>(), 0x06040200));
  Store(TableLookupBytes(BitCast(d, upTo255), lowBytes), d, &levels.bytes[line]);
#endif
}

HWY_INLINE void putInOrder(Lines& left, Lines& right) {
  const Lines least = Min(left, right);
  right = Max(left, right);
  left = least;
}

// The winding number on each line of a row of blocks, as it is carried from left to right. Numbers
// wrap round, and a sample is inside if its number has any of `insideBits`.
class BlockWindings {
 public:
  HWY_INLINE explicit BlockWindings(uint8_t insideBits) : insideBits_(insideBits) {}

  HWY_INLINE void clear() { windings_ = {}; }

  HWY_INLINE bool anyInside() const {
    const LineTag d;
    Lines any = Zero(d);
#pragma GCC unroll 4
    for (size_t i = 0; i < kBlockLines; i += Lanes(d)) any = Or(any, Load(d, &windings_[i]));
    return !AllTrue(d, isOutside(any));
  }

  // Crosses a block on the lines from `line`, whose crossings are in order from the left.
  HWY_INLINE void cross(const Lines* crossings, size_t count, size_t line,
                        BlockScan::Levels& levels) {
    const LineTag d;
    Lines winding = Load(d, &windings_[line]);
    // Each counts only up to the right side of one column. The last side wraps round to 0.
    Lines inside[kBlockSide]{Zero(d), Zero(d), Zero(d), Zero(d)};
    Lines reached[kBlockSide]{Zero(d), Zero(d), Zero(d), Zero(d)};
    const auto sideOf = [&](int x) HWY_ATTR { return Set(d, (x + 1) * kWholePixel & UINT8_MAX); };
    const auto reach = [&](int x, Lines place) HWY_ATTR {
      inside[x] = Add(inside[x], IfThenZeroElse(isOutside(winding), Sub(place, reached[x])));
      reached[x] = place;
    };
#pragma GCC unroll 4
    for (size_t i = 0; i < count; ++i) {
      const Lines way = And(crossings[i], Set(d, (1 << BlockScan::kWayBits) - 1));
      const Lines place = Xor(crossings[i], way);
#pragma GCC unroll 4
      for (int x = 0; x < kBlockSide; ++x) reach(x, x < 3 ? Min(place, sideOf(x)) : place);
      winding = Add(winding, Sub(way, Set(d, BlockScan::kNeither)));
    }
#pragma GCC unroll 4
    for (int x = 0; x < kBlockSide; ++x) reach(x, sideOf(x));
    Store(winding, d, &windings_[line]);
    writeLevels({inside[0], Sub(inside[1], inside[0]), Sub(inside[2], inside[1]),
                 Sub(inside[3], inside[2])},
                line, levels);
  }

  // For each sample of a block, and then each line, the change in the winding number.
  struct alignas(kBlockLines) Changes {
    std::array<std::array<uint8_t, kBlockLines>, kBlockSamples> atSample{};
  };

  HWY_INLINE void cross(const Changes& changes, size_t line, BlockScan::Levels& levels) {
    const LineTag d;
    Lines winding = Load(d, &windings_[line]);
    Lines inside[kBlockSide]{Zero(d), Zero(d), Zero(d), Zero(d)};
    for (int sample = 0; sample < kBlockSamples; ++sample) {
      winding = Add(winding, Load(d, &changes.atSample[sample][line]));
      Lines& count = inside[sample / kSamplesAcross];
      count = Add(count, IfThenZeroElse(isOutside(winding), Set(d, 1 << BlockScan::kWayBits)));
    }
    Store(winding, d, &windings_[line]);
    writeLevels(inside, line, levels);
  }

 private:
  HWY_INLINE hn::Mask<LineTag> isOutside(Lines winding) const {
    return Eq(And(winding, Set(LineTag(), insideBits_)), Zero(LineTag()));
  }

  alignas(kBlockLines) std::array<uint8_t, kBlockLines> windings_{};
  uint8_t insideBits_;
};

}  // namespace offstage::renderer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
