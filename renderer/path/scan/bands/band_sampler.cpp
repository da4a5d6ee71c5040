#include "renderer/path/scan/bands/band_sampler.hpp"

#include "protocol/base/assert.hpp"
#include "renderer/image/ops/vectorized.hpp"
#include "renderer/path/scan/bands/slab_crossings.hpp"

namespace offstage::renderer {
namespace {

struct BandJob {
  const BandEdges& edges;
  protocol::FillRule rule;
  BandRows rows;
  size_t columns;  // That the storage has room for.
};

// Moves the edges on to the next band, and drops those that end.
template <typename Winding>
[[gnu::always_inline]] inline void addCrossings(std::span<Edge>& edges, int top,
                                                SlabCrossings<Winding>& crossings) {
  const std::span<Edge> all = edges;
  size_t ended = 0;
  for (Edge& stored : all) {
    const Edge edge = stored;
    const int end = std::min(edge.end - top, kBandLines);
    crossings.add(edge, edge.line - top, end);
    if (edge.end <= top + kBandLines) {
      stored = all[ended++];
    } else {
      stored.line = top + kBandLines;
      stored.x += edge.step * (stored.line - edge.line);
    }
  }
  edges = all.subspan(ended);
}

template <typename Winding>
[[gnu::always_inline]] inline Columns writeSlab(SlabCrossings<Winding>& crossings,
                                                Windings<Winding>& windings, BandRows rows,
                                                int left) {
  const int right = std::min(left + kSlabColumns, rows.width);
  Columns covered;
  int next = left;
  const auto fillRunUpTo = [&](int end) __attribute__((always_inline)) {
    if (windings.allZero()) return;
    const Coverages coverage = windings.coverageOfRun();
    std::memset(rows.lower + next, coverage[1], end - next);
    std::memset(rows.upper + next, coverage[0], end - next);
    covered = covered.united({next, end});
  };
  for (int word = 0; word <= (right - left) / 64; ++word) {
    for (uint64_t bits = crossings.takeTouched(word); bits != 0; bits &= bits - 1) {
      const int x = left + word * 64 + std::countr_zero(bits);
      if (next < x) fillRunUpTo(x);
      const Coverages coverage = crossings.take(x - left, windings);
      next = x + 1;
      if (x == right) break;
      rows.lower[x] = coverage[1];
      rows.upper[x] = coverage[0];
      covered = covered.united({x, next});
    }
  }
  if (next < right) fillRunUpTo(right);
  return covered;
}

template <typename Winding>
[[gnu::always_inline]] inline Columns scanSlabs(const BandJob& job, Winding* storage) {
  // By the even-odd rule, two crossings add up to nothing.
  constexpr Winding kHalfWay = std::numeric_limits<Winding>::max() / 2 + 1;
  const Winding unit = job.rule == protocol::FillRule::EvenOdd ? kHalfWay : 1;
  const BandEdges& edges = job.edges;
  SlabCrossings<Winding> crossings(storage, job.columns, unit);
  Windings<Winding> windings(edges.windingsAtLeft, unit);
  Columns covered;
  int left = 0;
  for (std::span<Edge>& slab : edges.slabs) {
    addCrossings(slab, edges.index * kBandLines, crossings);
    if (!edges.upright.empty()) {
      for (int x = left; x < std::min(left + kSlabColumns, job.rows.width); ++x) {
        if (const auto* changes = edges.upright.changesIn(x)) crossings.add(x - left, *changes);
      }
    }
    covered = covered.united(writeSlab(crossings, windings, job.rows, left));
    left += kSlabColumns;
  }
  return covered;
}

OFFSTAGE_VECTORIZED Columns scanBand(const BandJob& job, uint8_t* storage) {
  return scanSlabs(job, storage);
}
OFFSTAGE_VECTORIZED Columns scanBand(const BandJob& job, uint16_t* storage) {
  return scanSlabs(job, storage);
}
OFFSTAGE_VECTORIZED Columns scanBand(const BandJob& job, uint32_t* storage) {
  return scanSlabs(job, storage);
}

// No winding number in the band is further from zero than this.
int64_t largestWinding(const BandEdges& edges) {
  int64_t others = 0;
  for (const int64_t winding : edges.windingsAtLeft) others = std::max(others, std::abs(winding));
  others += edges.upright.reach();
  int64_t count = 0;
  for (const std::span<Edge> slab : edges.slabs) count += std::ssize(slab);
  if (others + count <= UINT8_MAX) return others + count;
  int64_t down = 0;
  for (const std::span<Edge> slab : edges.slabs)
    down += std::ranges::count(slab, 1, &Edge::direction);
  return others + std::max(down, count - down);
}

}  // namespace

void BandSampler::sampleAll(EdgeTable& table, protocol::FillRule rule, PixelSize size,
                            BlockCoverage& coverage) {
  Mask rows({coverage.columns() * kBlockSide, kBlockSide});
  for (int row = 0; row < coverage.rows(); ++row) {
    Columns covered;
    for (int y = 0; y < std::min(kBlockSide, size.height - row * kBlockSide); y += kBandRows) {
      const BandRows band{rows.row(y), rows.row(y + 1), size.width};
      covered = covered.united(sample(table.nextBand(), rule, band));
    }
    if (covered.empty()) continue;
    const int left = roundDownTo(kBlockSide, covered.left);
    const int width = roundUpTo(kBlockSide, covered.right) - left;
    const uint8_t* const pixels = rows.at(left, 0);
    const size_t stride = rows.stride();
    coverage.add(width / kBlockSide, [&](size_t i) {
      return BlockCoverage::Block::of(pixels + i * kBlockSide, stride, left / kBlockSide + i, row);
    });
    for (int y = 0; y < kBlockSide; ++y) std::memset(rows.at(left, y), 0, width);
  }
}

Columns BandSampler::sample(const BandEdges& edges, protocol::FillRule rule, const BandRows& rows) {
  OFFSTAGE_ASSERT(edges.windingsAtLeft.empty() || edges.windingsAtLeft.size() == kBandLines);
  const auto scan = [&]<typename Winding>(std::vector<Winding>& storage) {
    // From an aligned start, no vector lies in two lines of the cache.
    constexpr size_t kAlignment = 64;
    const size_t columns = std::min(rows.width, kSlabColumns) + 1;
    const size_t needed = columns * SlabCrossings<Winding>::kColumnSize + kAlignment;
    if (storage.size() < needed) storage.resize(needed);
    const size_t skipped =
        -reinterpret_cast<uintptr_t>(storage.data()) % kAlignment / sizeof(Winding);
    return scanBand({edges, rule, rows, columns}, &storage[skipped]);
  };
  const int64_t largest = rule == protocol::FillRule::EvenOdd ? 1 : largestWinding(edges);
  if (largest <= UINT8_MAX) return scan(std::get<0>(storage_));
  return largest <= UINT16_MAX ? scan(std::get<1>(storage_)) : scan(std::get<2>(storage_));
}

}  // namespace offstage::renderer
