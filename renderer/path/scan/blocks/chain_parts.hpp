// Highway includes this once for each set of instructions.
#if defined(OFFSTAGE_PATH_CHAIN_PARTS) == defined(HWY_TARGET_TOGGLE)
#ifdef OFFSTAGE_PATH_CHAIN_PARTS
#undef OFFSTAGE_PATH_CHAIN_PARTS
#else
#define OFFSTAGE_PATH_CHAIN_PARTS
#endif

#include <bit>
#include <optional>

#include "renderer/path/scan/blocks/block_scan.hpp"
#include "renderer/support/room.hpp"
#include "renderer/support/words.hpp"

HWY_BEFORE_NAMESPACE();
namespace offstage::renderer::HWY_NAMESPACE {

using LineHalves = hn::CappedTag<uint16_t, kBlockLines>;

constexpr uint16_t kNoSample = UINT16_MAX;
// Lists are written this many at a time, past their ends.
constexpr int kLinesAtOnce = 32;
constexpr int kPartsAtOnce = 16;

HWY_INLINE void clearLines(uint16_t* lines) {
  const LineHalves d;
#pragma GCC unroll 8
  for (size_t i = 0; i < kBlockLines; i += Lanes(d)) StoreU(Set(d, kNoSample), d, lines + i);
}

// A crossing left of the window is at its first sample.
HWY_INLINE void writeSide(const ChainTable::Side& side, int firstLine, uint16_t* lines) {
  static constexpr auto kShifts = [] {
    std::array<int32_t, kSamplesAcross + kLinesAtOnce> shifts{};
    for (int i = 0; i < kSamplesAcross + kLinesAtOnce; ++i) {
      shifts[i] = shiftOfLine(i) << (ChainTable::kFractionBits - kShiftBits);
    }
    return shifts;
  }();
  const hn::CappedTag<int32_t, kSamplesAcross> d;
  const hn::Rebind<uint16_t, decltype(d)> narrow;
  const int32_t* shifts = &kShifts[firstLine & (kSamplesAcross - 1)];
  const auto stride = Set(d, static_cast<int32_t>(static_cast<size_t>(side.step) * Lanes(d)));
  const hn::RebindToUnsigned<decltype(d)> wrapping;
  const auto offsets = Mul(Iota(wrapping, 0), Set(wrapping, side.step));
  auto x = Add(Set(d, side.x), BitCast(d, offsets));
  const uint16_t* const end = lines + side.lines;
  do {
#pragma GCC unroll 8
    for (size_t i = 0; i < kLinesAtOnce; i += Lanes(d), x = Add(x, stride)) {
      const auto shifted = Add(x, LoadU(d, shifts + i % kSamplesAcross));
      const auto sample = hn::ShiftRight<ChainTable::kFractionBits>(shifted);
      StoreU(DemoteTo(narrow, sample), narrow, lines + i);
    }
    lines += kLinesAtOnce;
  } while (lines < end);
}

// Writes each chain from its top, so that a side overwrites what the one before it left behind.
inline void writeParts(const ChainTable& table, BlockScan& scan) {
  uint32_t* rows = withRoomFor(1 + table.partCount() + kPartsAtOnce, scan.partRows) + 1;
  BlockScan::PartLines* part = withRoomFor(1 + table.partCount() + 1, scan.partLines) + 1;
  const ChainTable::Side* const sides = table.sides().data();
  size_t firstSide = 0;
  for (const ChainTable::Chain chain : table.chains()) {
    int line = chain.top();
    auto* lines = reinterpret_cast<uint16_t*>(part);
    clearLines(lines);
    lines += line % kBlockLines;
    const size_t goesUp = chain.goesDown() ? 0 : 1;
    size_t sidesLeft = chain.endSide - firstSide;
    for (size_t i = firstSide + (sidesLeft - 1) * goesUp; sidesLeft > 0; --sidesLeft) {
      const ChainTable::Side side = sides[i];
      writeSide(side, line, lines);
      line += side.lines;
      lines += side.lines;
      i += 1 - 2 * goesUp;
    }
    clearLines(lines);
    firstSide = chain.endSide;

    const hn::CappedTag<uint32_t, kPartsAtOnce> d;
    const uint32_t way = BlockScan::kDown - goesUp * (BlockScan::kDown - BlockScan::kUp);
    for (int i = 0; i < chain.rows(); i += static_cast<int>(Lanes(d))) {
      const auto row = Add(Iota(d, 0), Set(d, chain.firstRow() + i));
      StoreU(Or(hn::ShiftLeft<16>(row), Set(d, way)), d, rows + i);
    }
    rows += chain.rows();
    part += chain.rows();
  }
}

// Finds the blocks of each part, from its first crossing to its last. Returns the number of visits,
// or nothing if a part has more blocks than a byte can count.
inline std::optional<size_t> measureParts(size_t parts, uint32_t columns, BlockScan& scan) {
  const LineHalves d;
  BlockScan::PartBlocks* const blocks = withRoomFor(1 + parts, scan.partBlocks);
  size_t visits = 0;
  uint32_t most = 0;
  for (size_t part = 1; part <= parts; ++part) {
    const uint16_t* lines = scan.partLines[part].lines.data();
    auto least = Load(d, lines);
    auto beyond = Add(least, Set(d, 1));  // kNoSample wraps round.
#pragma GCC unroll 8
    for (size_t i = Lanes(d); i < kBlockLines; i += Lanes(d)) {
      least = Min(least, Load(d, lines + i));
      beyond = Max(beyond, Add(Load(d, lines + i), Set(d, 1)));
    }
    const uint32_t left = GetLane(MinOfLanes(d, least)) / kBlockSamples;
    const uint32_t right = (GetLane(MaxOfLanes(d, beyond)) + kBlockSamples - 1) / kBlockSamples;
    const uint32_t count = std::max(std::min(right, columns), left) - left;
    blocks[part].first = (scan.partRows[part] & ~uint32_t{UINT16_MAX}) | left;
    blocks[part].count = count;
    visits += count;
    most = std::max(most, count);
  }
  if (most > UINT8_MAX) return std::nullopt;
  return visits;
}

// A line with no crossing gets block 255, which no part visits.
HWY_INLINE void splitLines(BlockScan::PartLines& part, uint16_t firstSample, uint16_t way) {
  const LineHalves d;
  const hn::CappedTag<uint8_t, kBlockLines> bytes;
  const auto both = [&](size_t line) HWY_ATTR {
    const auto sample = Sub(Load(d, &part.lines[line]), Set(d, firstSample));
    const auto within = Min(sample, Set(d, UINT16_MAX >> BlockScan::kWayBits));
    return Or(hn::ShiftLeft<BlockScan::kWayBits>(within), Set(d, way));
  };
  alignas(kBlockLines) std::array<uint8_t, sizeof part> split;
#pragma GCC unroll 4
  for (size_t i = 0; i < kBlockLines; i += Lanes(bytes)) {
#if HWY_TARGET == HWY_SCALAR
    split[i] = GetLane(both(i)) & UINT8_MAX;
    split[kBlockLines + i] = GetLane(both(i)) >> 8;
#else
    const auto lower = BitCast(bytes, both(i));
    const auto upper = BitCast(bytes, both(i + Lanes(d)));
    Store(ConcatEven(bytes, upper, lower), bytes, &split[i]);
    Store(ConcatOdd(bytes, upper, lower), bytes, &split[kBlockLines + i]);
#endif
  }
#pragma GCC unroll 8
  for (size_t i = 0; i < split.size(); i += Lanes(bytes)) {
    Store(Load(bytes, &split[i]), bytes, reinterpret_cast<uint8_t*>(&part) + i);
  }
}

inline void listVisits(size_t parts, size_t visits, BlockScan& scan) {
  constexpr uint32_t kVisitsAtOnce = 8;
  constexpr uint64_t kNextBlock = uint64_t{1} << 32 | 1;
  static_assert(std::endian::native == std::endian::little);
  const hn::CappedTag<uint64_t, kVisitsAtOnce> d;
  BlockScan::PartLines* const lines = scan.partLines.data();
  const BlockScan::PartBlocks* const blocks = scan.partBlocks.data();
  const uint32_t* const rows = scan.partRows.data();
  BlockScan::Visit* next = withRoomFor(1 + visits + kVisitsAtOnce, scan.visits);
  *next++ = {};
  clearLines(lines[0].lines.data());
  const auto steps = Or(Iota(d, 0), hn::ShiftLeft<32>(Iota(d, 0)));
  for (size_t part = 1; part <= parts; ++part) {
    const auto [first, count] = blocks[part];
    splitLines(lines[part], first * kBlockSamples & UINT16_MAX, rows[part] & UINT16_MAX);
    auto visit = Add(steps, Set(d, uint64_t{first} << 32 | part << 8));
    uint32_t done = 0;
    do {
#pragma GCC unroll 8
      for (size_t i = 0; i < kVisitsAtOnce; i += Lanes(d)) {
        StoreU(visit, d, reinterpret_cast<uint64_t*>(next + done + i));
        visit = Add(visit, Set(d, kNextBlock * Lanes(d)));
      }
      done += kVisitsAtOnce;
    } while (done < count);
    next += count;
  }
}

}  // namespace offstage::renderer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
