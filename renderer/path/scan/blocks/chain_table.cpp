#include "renderer/path/scan/blocks/chain_table.hpp"

#include "renderer/support/confined.hpp"
#include "renderer/support/room.hpp"

namespace offstage::renderer {
namespace {

// These bound the memory of the table and of its scanner.
constexpr double kMostBlockVisits = 200'000;
constexpr size_t kMostSides = 1'000'000;

constexpr double kOneSample = 1 << ChainTable::kFractionBits;
constexpr double kFarthestSample = INT32_MAX / kOneSample - 2;
// Further off, a double no longer says where a side enters the window.
constexpr double kGreatestHeight = 1e9;
// Over this many, the rounded step is still right to a 64th of a sample.
constexpr int kMostLinesOfSide = 1 << (ChainTable::kFractionBits - kShiftBits);

bool isInRange(Vec2 upper, Vec2 lower) {
  return std::abs(upper.x) < kFarthestSample && std::abs(lower.x) < kFarthestSample &&
         std::abs(lower.y - upper.y) < kGreatestHeight;
}

// The step may wrap round, but the crossings do not.
[[gnu::always_inline]] inline void setSide(ChainTable::Side& side, Vec2 upper, Vec2 lower, int line,
                                           int lines) {
  constexpr double kLeastHeight = 1e-3;
  const double slope = (lower.x - upper.x) * kOneSample / std::max(lower.y - upper.y, kLeastHeight);
  side.x = static_cast<int32_t>(std::llrint(upper.x * kOneSample + (line - upper.y) * slope));
  side.step = static_cast<int32_t>(std::llrint(slope));
  side.lines = lines;
}

}  // namespace

// A crossing and a block's row are each kept in 16 bits, whose highest value means none.
bool ChainTable::canHold(const PixelRect& window) {
  return window.width() <= UINT16_MAX / kBlockSamples * kBlockSide &&
         window.height() < UINT16_MAX * kBlockSide - kBlockSide;
}

void ChainTable::reset(const PixelRect& window) {
  origin_ = {1.0 * window.left, window.top + 0.5 / kSamplesAcross};
  width_ = window.width() * kSamplesAcross;
  lines_ = window.height() * kSamplesAcross;
  sideCount_ = chainCount_ = partCount_ = 0;
  travel_ = 0;
  givenUp_ = false;
}

// The last corner also comes first.
void ChainTable::placeCorners(std::span<const Vec2> corners) {
  Corner* next = withRoomFor(corners.size() + 1, corners_);
  const Vec2 origin = origin_;
  const int lines = lines_;
  for (const Vec2 corner : corners) {
    ++next;
    next->at = (corner - origin) * kSamplesAcross;
    next->line = confinedCeil(next->at.y, 0, lines);
  }
  corners_.front() = *next;
}

size_t ChainTable::addLongSide(const Corner& upper, const Corner& lower, bool goesDown,
                               size_t count) {
  const int lines = lower.line - upper.line;
  const int pieces = (lines + kMostLinesOfSide - 1) / kMostLinesOfSide;
  if (pieces == 0 || givenUp_) return count;
  // There stays room for a side from each corner.
  Side* const sides = withRoomFor(count + pieces + corners_.size(), sides_) + count;
  if (!isInRange(upper.at, lower.at)) {
    // Beside the window it does not matter where a side is.
    const bool atLeft = upper.at.x <= 0 && lower.at.x <= 0;
    const bool atRight = upper.at.x >= width_ && lower.at.x >= width_;
    givenUp_ = !atLeft && !atRight;
    *sides = {atLeft ? 0 : INT32_MAX / 2, 0, lines};
    return count + 1;
  }
  for (int piece = 0; piece < pieces; ++piece) {
    const int line = upper.line + piece * kMostLinesOfSide;
    setSide(sides[goesDown ? piece : pieces - 1 - piece], upper.at, lower.at, line,
            std::min(lower.line - line, kMostLinesOfSide));
  }
  travel_ += (pieces - 1) * kBlockSamples;
  givenUp_ = travel_ > kMostBlockVisits * kBlockSamples;
  return count + pieces;
}

// Which way a side goes cannot be foreseen, so each is written, and is kept only if it counts.
void ChainTable::addPolygon(std::span<const Vec2> corners) {
  givenUp_ = givenUp_ || sideCount_ + corners.size() > kMostSides;
  if (corners.empty() || givenUp_) return;
  placeCorners(corners);
  Side* sides = withRoomFor(sideCount_ + corners.size(), sides_);
  Chain* const firstChain = withRoomFor(chainCount_ + corners.size() + 1, chains_) + chainCount_;
  Chain* chain = firstChain;
  size_t count = sideCount_;
  int chainLine = corners_.front().line;
  double travel = 0;
  const double width = width_;
  for (const Corner& from : std::span(corners_).first(corners.size())) {
    const int down = (&from)[1].line - from.line;
    const int turns = int64_t{down} * (from.line - chainLine) < 0 ? 1 : 0;
    chain->endSide = count;
    chain->fromLine = chainLine;
    chain->toLine = from.line;
    chain += turns;
    chainLine += (from.line - chainLine) & -turns;
    const size_t goesUp = static_cast<uint32_t>(down) >> 31;
    const Corner& upper = (&from)[goesUp];
    const Corner& lower = (&from)[1 - goesUp];
    const int lines = lower.line - upper.line;
    travel += std::min(std::abs(lower.at.x - upper.at.x), width);
    if (lines > kMostLinesOfSide || !isInRange(upper.at, lower.at)) [[unlikely]] {
      count = addLongSide(upper, lower, goesUp == 0, count);
      sides = sides_.data();
    } else {
      setSide(sides[count], upper.at, lower.at, upper.line, lines);
      count += lines > 0 ? 1 : 0;
    }
  }
  *chain = {static_cast<uint32_t>(count), chainLine, corners_.front().line};
  if (chain->fromLine != chain->toLine) ++chain;
  for (const Chain& added : std::span(firstChain, chain)) partCount_ += added.rows();
  sideCount_ = count;
  chainCount_ += chain - firstChain;
  travel_ += travel;
  const double visits = travel_ / kBlockSamples + static_cast<double>(partCount_);
  givenUp_ = givenUp_ || !(visits <= kMostBlockVisits);
}

// As many chains go up as down on each line, and a winding number is kept in 8 bits.
bool ChainTable::isComplete() const {
  constexpr int kMostOnLine = 2 * UINT8_MAX;
  if (givenUp_ || chainCount_ <= kMostOnLine) return !givenUp_;
  std::vector<int32_t> changes(lines_ + 1);
  for (const Chain& chain : chains()) {
    ++changes[chain.top()];
    --changes[chain.bottom()];
  }
  int onLine = 0;
  return std::ranges::all_of(changes,
                             [&](int change) { return (onLine += change) <= kMostOnLine; });
}

}  // namespace offstage::renderer
