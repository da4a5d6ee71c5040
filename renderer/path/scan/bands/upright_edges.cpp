#include "renderer/path/scan/bands/upright_edges.hpp"

#include "protocol/base/assert.hpp"

namespace offstage::renderer {
namespace {

constexpr int64_t kWidestStair = int64_t{1} << (WholeEdge::kFractionBits - 3);

int64_t stairsOf(const WholeEdge& edge) {
  return 1 + std::abs(edge.step) * (edge.end - edge.line) / kWidestStair;
}

}  // namespace

bool UprightEdges::suits(const WholeEdge& edge) {
  constexpr int kFewestBandsInStair = 3;
  constexpr int kMostStairs = 32;
  const int bands = (edge.end - edge.line) / kBandLines - 1;
  return bands >= kFewestBandsInStair &&
         stairsOf(edge) <= std::min(kMostStairs, bands / kFewestBandsInStair);
}

void UprightEdges::reset(int width, int bands) {
  width_ = width;
  bands_ = bands;
  events_.clear();
  counts_ = {};
}

void UprightEdges::add(const WholeEdge& edge) {
  if (events_.empty()) {
    events_.resize(bands_ + 1);
    // An edge on the window's right side lies in one more column.
    changes_.assign(width_ + 1, {});
    countsInColumn_.assign(width_ + 1, 0);
  }
  const int first = (edge.line + kBandLines - 1) / kBandLines;
  const int64_t bands = edge.end / kBandLines - first;
  const int64_t stairs = stairsOf(edge);
  OFFSTAGE_ASSERT(bands >= stairs && first + bands <= bands_);
  const auto direction = static_cast<int8_t>(edge.direction);
  for (int64_t stair = 0, top = first; stair < stairs; ++stair) {
    const int64_t bottom = first + bands * (stair + 1) / stairs;
    const int64_t middle = edge.x + edge.step * ((top + bottom) * kBandLines / 2 - edge.line);
    const auto x = static_cast<int32_t>(middle >> (WholeEdge::kFractionBits - kShiftBits));
    events_[top].push_back({x, direction, 1});
    events_[bottom].push_back({x, direction, -1});
    top = bottom;
  }
}

void UprightEdges::enterBand(int band) {
  if (events_.empty()) return;
  for (const auto [x, direction, count] : events_[band]) {
    counts_[direction > 0 ? 1 : 0] += count;
    const int sample = x >> kShiftBits;
    const int fraction = x - (sample << kShiftBits);
    // Each line crosses just before one of these two samples.
    for (const int next : {0, 1}) {
      const int column = (sample + next) / kSamplesAcross;
      countsInColumn_[column] += count;
      uint32_t* lines =
          &changes_[column][size_t{kSamplesAcross} * ((sample + next) % kSamplesAcross)];
      const int change = direction * count;
#pragma GCC unroll 16
      for (int line = 0; line < kSamplesAcross; ++line) {
        lines[line] += (fraction + shiftOfLine(line)) >> kShiftBits == next ? change : 0;
      }
    }
  }
}

}  // namespace offstage::renderer
