#include "renderer/path/scan/blocks/block_scanner.hpp"

#include <utility>

#include "renderer/support/highway.hpp"

// Highway includes this file again for each set of instructions.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/path/scan/blocks/block_scanner.cpp"
#include <hwy/foreach_target.h>

#include "renderer/path/scan/blocks/block_windings.hpp"

HWY_BEFORE_NAMESPACE();
namespace offstage::renderer::HWY_NAMESPACE {

// Joins the visits to each block into a list, and returns the number of those. A block's index is
// the number of bits before its own, so nothing needs sorting.
inline size_t listVisitedBlocks(size_t visitCount, const BlockCoverage& coverage, BlockScan& scan) {
  constexpr uint32_t kBits = BlockCoverage::kWordBits;
  const size_t wordsInRow = coverage.wordsInRow();
  const auto wordOf = [&](BlockScan::Place place) {
    return (place >> 16) * wordsInRow + (place & UINT16_MAX) / kBits;
  };
  const size_t words = wordsInRow * coverage.rows();
  scan.visitedBits.assign(words, 0);
  uint64_t* const bits = scan.visitedBits.data();
  BlockScan::Visit* const visits = scan.visits.data();
  for (size_t i = 1; i <= visitCount; ++i) {
    bits[wordOf(visits[i].link)] |= uint64_t{1} << visits[i].link % kBits;
  }
  uint32_t* const before = withRoomFor(words, scan.visitedBeforeWord);
  uint32_t count = 0;
  for (size_t word = 0; word < words; ++word) {
    before[word] = std::exchange(count, count + std::popcount(bits[word]));
  }
  BlockScan::VisitedBlock* const blocks = withRoomFor(count + 1, scan.visited);
  std::memset(blocks, 0, count * sizeof *blocks);
  blocks[count].place = UINT32_MAX;
  for (size_t i = 1; i <= visitCount; ++i) {
    const BlockScan::Place place = visits[i].link;
    const uint64_t toLeft = bits[wordOf(place)] & ~(~uint64_t{0} << place % kBits);
    BlockScan::VisitedBlock& block = blocks[before[wordOf(place)] + std::popcount(toLeft)];
    visits[i].link = std::exchange(block.firstVisit, i);
    block.place = place;
  }
  return count;
}

// Sorts the crossings of a block on each line, and carries the windings across them.
class BlockCrosser {
 public:
  HWY_INLINE explicit BlockCrosser(const BlockScan& scan)
      : visits_(scan.visits.data()), parts_(scan.partLines.data()) {}

  // Most blocks have one visit or two, and all but a few of the rest have up to four.
  HWY_INLINE void cross(uint32_t first, BlockWindings& windings, BlockScan::Levels& levels) const {
    const uint32_t second = visits_[first].link;
    const uint32_t third = visits_[second].link;
    const uint32_t fourth = visits_[third].link;
    if (third == 0) [[likely]] {
#pragma GCC unroll 2
      for (size_t line = 0; line < kBlockLines; line += Lanes(LineTag())) {
        Lines crossings[]{crossingsOf(first, line), crossingsOf(second, line)};
        putInOrder(crossings[0], crossings[1]);
        windings.cross(crossings, 2, line, levels);
      }
    } else if (visits_[fourth].link == 0) {
      for (size_t line = 0; line < kBlockLines; line += Lanes(LineTag())) {
        Lines crossings[]{crossingsOf(first, line), crossingsOf(second, line),
                          crossingsOf(third, line), crossingsOf(fourth, line)};
        putInOrder(crossings[0], crossings[1]);
        putInOrder(crossings[2], crossings[3]);
        putInOrder(crossings[0], crossings[2]);
        putInOrder(crossings[1], crossings[3]);
        putInOrder(crossings[1], crossings[2]);
        windings.cross(crossings, 4, line, levels);
      }
    } else {
      // On a copy, so that the windings themselves can stay in registers.
      BlockWindings copy = windings;
      crossMany(first, copy, levels);
      windings = copy;
    }
  }

 private:
  // Past this many, adding up the changes at each sample is quicker than sorting.
  static constexpr size_t kMostSorted = 32;
  static constexpr uint8_t kNone = (kBlockSamples - 1) << BlockScan::kWayBits | BlockScan::kNeither;

  HWY_INLINE Lines crossingsOf(uint32_t visit, size_t line) const {
    const LineTag d;
    const uint32_t partAndBlock = visits_[visit].partAndBlock;
    const auto* lines = reinterpret_cast<const uint8_t*>(&parts_[partAndBlock >> 8]) + line;
    const auto isHere = Eq(Load(d, lines + kBlockLines), Set(d, partAndBlock & UINT8_MAX));
    return IfThenElse(isHere, Load(d, lines), Set(d, kNone));
  }

  HWY_NOINLINE void crossMany(uint32_t first, BlockWindings& windings,
                              BlockScan::Levels& levels) const {
    size_t count = 0;
    for (uint32_t visit = first; visit != 0; visit = visits_[visit].link) {
      if (++count > kMostSorted) return crossCrowd(first, windings, levels);
    }
    for (size_t line = 0; line < kBlockLines; line += Lanes(LineTag())) {
      Lines sorted[kMostSorted];
      uint32_t visit = first;
      for (size_t done = 0; done < count; ++done, visit = visits_[visit].link) {
        Lines crossings = crossingsOf(visit, line);
        for (size_t i = 0; i < done; ++i) putInOrder(sorted[i], crossings);
        sorted[done] = crossings;
      }
      windings.cross(sorted, count, line, levels);
    }
  }

  // Most chains in a crowd are short, so only the lines that they cross are looked at.
  HWY_NOINLINE void crossCrowd(uint32_t first, BlockWindings& windings,
                               BlockScan::Levels& levels) const {
    const LineTag d;
    BlockWindings::Changes changes;
    for (uint32_t visit = first; visit != 0; visit = visits_[visit].link) {
      alignas(kBlockLines) std::array<uint8_t, kBlockLines> crossings;
      uint64_t crossed = 0;
      for (size_t line = 0; line < kBlockLines; line += Lanes(d)) {
        const Lines some = crossingsOf(visit, line);
        Store(some, d, &crossings[line]);
        uint64_t bits = 0;
        StoreMaskBits(d, Ne(some, Set(d, kNone)), reinterpret_cast<uint8_t*>(&bits));
        crossed |= bits << line;
      }
      for (; crossed != 0; crossed &= crossed - 1) {
        const int line = std::countr_zero(crossed);
        const int way = crossings[line] % (1 << BlockScan::kWayBits);
        changes.atSample[crossings[line] >> BlockScan::kWayBits][line] += way - BlockScan::kNeither;
      }
    }
    for (size_t line = 0; line < kBlockLines; line += Lanes(d)) {
      windings.cross(changes, line, levels);
    }
  }

  const BlockScan::Visit* visits_;
  const BlockScan::PartLines* parts_;
};

HWY_INLINE BlockCoverage::Block blockOf(const BlockScan::Levels& levels, BlockScan::Place place) {
  return BlockCoverage::Block::of(levels.bytes.data(), kSamplesAcross, place & UINT16_MAX,
                                  place >> 16);
}

inline void crossBlocks(size_t count, protocol::FillRule rule, BlockScan& scan,
                        BlockCoverage& coverage) {
  const BlockCrosser crosser(scan);
  BlockWindings windings(rule == protocol::FillRule::EvenOdd ? 1 : UINT8_MAX);
  const BlockScan::VisitedBlock* const blocks = scan.visited.data();
  BlockScan::Levels* const levels = withRoomFor(count, scan.levels);
  // Levels are read long after they are written, so that nothing waits for them.
  size_t added = 0;
  const auto addUpTo = [&](size_t end) HWY_ATTR {
    const size_t first = std::exchange(added, end);
    coverage.add(end - first, [&](size_t i) HWY_ATTR {
      return blockOf(levels[first + i], blocks[first + i].place);
    });
  };
  for (size_t i = 0; i < count; ++i) {
    crosser.cross(blocks[i].firstVisit, windings, levels[i]);
    const BlockScan::Place gap = blocks[i].place + 1;
    const BlockScan::Place next = blocks[i + 1].place;
    if ((static_cast<int>(gap != next) & static_cast<int>(windings.anyInside())) == 0) continue;
    BlockScan::Levels ofGap;
    for (size_t line = 0; line < kBlockLines; line += Lanes(LineTag())) {
      windings.cross(nullptr, 0, line, ofGap);
    }
    const BlockCoverage::Block run = blockOf(ofGap, gap);
    const bool rowEnds = (next ^ gap) >> 16 != 0;
    if (!run.isFull()) addUpTo(i + 1);
    coverage.addRun(run, rowEnds ? coverage.columns() : static_cast<int>(next & UINT16_MAX));
    if (rowEnds) windings.clear();
  }
  addUpTo(count);
}

inline bool scanBlocks(const ChainTable& table, protocol::FillRule rule, BlockScan& scan,
                       BlockCoverage& coverage) {
  writeParts(table, scan);
  const std::optional<size_t> visits = measureParts(table.partCount(), coverage.columns(), scan);
  if (!visits) return false;
  listVisits(table.partCount(), *visits, scan);
  crossBlocks(listVisitedBlocks(*visits, coverage, scan), rule, scan, coverage);
  return true;
}

}  // namespace offstage::renderer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace offstage::renderer {

std::span<const BlockScanner> usableBlockScanners() {
  static const std::vector<BlockScanner> scanners = [] {
    std::vector<BlockScanner> usable;
    const auto offer = [&](std::string_view name, BlockScanner::Scan scan) {
      if (scan != nullptr) usable.push_back({name, scan});
    };
    OFFSTAGE_FOR_EACH_USABLE(scanBlocks, offer);
    return usable;
  }();
  return scanners;
}

}  // namespace offstage::renderer
#endif
