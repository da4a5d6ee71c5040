#include "renderer/path/scan/bands/edge_table.hpp"

#include <numeric>
#include <utility>

#include "protocol/base/assert.hpp"
#include "renderer/support/confined.hpp"

namespace offstage::renderer {
namespace {

// Where a side has the coordinate `at` on one axis, its coordinate on the other. Measuring from the
// nearer end loses the fewest digits.
double crossingOf(Vec2 a, Vec2 b, double Vec2::* axis, double at, double Vec2::* other) {
  if (std::abs(b.*axis - at) < std::abs(a.*axis - at)) std::swap(a, b);
  return a.*other + (b.*other - a.*other) * ((at - a.*axis) / (b.*axis - a.*axis));
}

}  // namespace

void EdgeTable::reset(const PixelRect& window) {
  origin_ = {1.0 * window.left, window.top + 0.5 / kSamplesAcross};
  width_ = window.width() * kSamplesAcross;
  lines_ = window.height() * kSamplesAcross;
  bands_ = (lines_ + kBandLines - 1) / kBandLines;
  nextBand_ = 0;
  steep_.clear();
  upright_.reset(window.width(), bands_);
  unsorted_.clear();
  slabs_.resize((window.width() + kSlabColumns - 1) / kSlabColumns);
  bucketEnds_.assign(slabs_.size() * bands_, 0);
  windingsAtLeft_.clear();
}

void EdgeTable::addPolygon(std::span<const Vec2> corners) {
  if (corners.empty()) return;
  Vec2 from = (corners.back() - origin_) * kSamplesAcross;
  for (const Vec2 corner : corners) {
    const Vec2 to = (corner - origin_) * kSamplesAcross;
    addSide(std::exchange(from, to), to);
  }
}

void EdgeTable::addSide(Vec2 from, Vec2 to) {
  const int direction = to.y < from.y ? -1 : 1;
  if (direction < 0) std::swap(from, to);
  const int line = confinedCeil(from.y, 0, lines_);
  const int end = confinedCeil(to.y, 0, lines_);
  if (line >= end) return;
  const auto [left, right] = std::minmax(from.x, to.x);
  if (left >= width_) return;
  if (right < 0) return addAtLeft(line, end, direction);
  if (left < 0 || right > width_ || from.y < -1 || to.y > lines_) {
    return addCutSide(from, to, line, end, direction);
  }
  const double slope = (to.x - from.x) / (to.y - from.y);
  addEdge(from.x + (line - from.y) * slope, slope, line, end, direction);
}

// What lies right of the window changes no winding number in it.
void EdgeTable::addCutSide(Vec2 from, Vec2 to, int line, int end, int direction) {
  const auto lineAt = [&](double x) {
    return confinedCeil(crossingOf(from, to, &Vec2::x, x, &Vec2::y), line, end);
  };
  const int enters = from.x < 0 ? lineAt(0) : from.x > width_ ? lineAt(width_) : line;
  const int leaves = std::max(enters, to.x < 0 ? lineAt(0) : to.x > width_ ? lineAt(width_) : end);
  if (from.x < 0) addAtLeft(line, enters, direction);
  if (to.x < 0) addAtLeft(leaves, end, direction);
  if (enters == leaves) return;
  const double first = crossingOf(from, to, &Vec2::y, enters, &Vec2::x);
  const double last = crossingOf(from, to, &Vec2::y, leaves - 1, &Vec2::x);
  addEdge(first, (last - first) / (leaves - 1 - enters), enters, leaves, direction);
}

void EdgeTable::addEdge(double x, double step, int line, int end, int direction) {
  constexpr auto kOne = static_cast<double>(int64_t{1} << WholeEdge::kFractionBits);
  // The scan relies on each crossing being in the window, whatever rounding has done. The margin is
  // less than any line's shift.
  constexpr double kMargin = 1.0 / 256;
  const int steps = end - 1 - line;
  x = confined(x, kMargin, width_ - kMargin);
  const double last = x + step * steps;
  const double lastWithin = confined(last, kMargin, width_ - kMargin);
  if (steps == 0) {
    step = 0;
  } else if (lastWithin != last) {
    step = (lastWithin - x) / steps;
  }
  const WholeEdge edge{static_cast<int64_t>(x * kOne), static_cast<int64_t>(step * kOne), line, end,
                       direction};
  if (UprightEdges::suits(edge)) return steep_.push_back(edge);
  addToSlabs(edge, line, end);
}

void EdgeTable::addToSlabs(const WholeEdge& edge, int line, int end) {
  constexpr int64_t kSlabWidth = int64_t{kSlabColumns} * kSamplesAcross << WholeEdge::kFractionBits;
  constexpr int64_t kCoarser = int64_t{1} << (WholeEdge::kFractionBits - Edge::kFractionBits);
  // Over this many, the rounded step is still right to a 32nd of a sample.
  constexpr int kMostLines = 1 << (Edge::kFractionBits - kShiftBits);
  while (line < end) {
    const int64_t fromWindow = edge.x + edge.step * (line - edge.line);
    const auto slab = static_cast<size_t>(fromWindow) / kSlabWidth;
    OFFSTAGE_ASSERT(slab < slabs_.size());
    const int64_t x = fromWindow & (kSlabWidth - 1);
    int64_t steps = std::min(end - line, kMostLines) - 1;
    if (const int64_t last = x + edge.step * steps; last < 0 || last >= kSlabWidth) {
      steps = (last < 0 ? -x : kSlabWidth - 1 - x) / edge.step;
    }
    // Rounding towards zero keeps every crossing in the slab.
    const Edge part{static_cast<int32_t>(x / kCoarser),
                    static_cast<int32_t>(steps > 0 ? edge.step / kCoarser : 0), line,
                    static_cast<int32_t>(line + steps + 1), edge.direction};
    const auto bucket = static_cast<uint32_t>(slab * bands_ + line / kBandLines);
    unsorted_.push_back({part, bucket});
    ++bucketEnds_[bucket];
    line = part.end;
  }
}

// Until sort(), these are the changes from each line to the next.
void EdgeTable::addAtLeft(int line, int end, int direction) {
  windingsAtLeft_.resize(bands_ * kBandLines + 1);
  windingsAtLeft_[line] += direction;
  windingsAtLeft_[end] -= direction;
}

void EdgeTable::sort() {
  // The sum of upright edges pays once the average column has a few.
  const bool crowded = static_cast<double>(steep_.size()) * kSamplesAcross > 4 * width_;
  for (const WholeEdge& edge : steep_) {
    if (crowded) {
      addToSlabs(edge, edge.line, (edge.line + kBandLines - 1) / kBandLines * kBandLines);
      upright_.add(edge);
    }
    addToSlabs(edge, crowded ? edge.end / kBandLines * kBandLines : edge.line, edge.end);
  }
  std::partial_sum(windingsAtLeft_.begin(), windingsAtLeft_.end(), windingsAtLeft_.begin());
  std::exclusive_scan(bucketEnds_.begin(), bucketEnds_.end(), bucketEnds_.begin(), 0U);
  if (sorted_.size() < unsorted_.size()) sorted_.resize(unsorted_.size());
  for (size_t slab = 0; slab < slabs_.size(); ++slab) {
    slabs_[slab] = {sorted_.data() + bucketEnds_[slab * bands_], 0};
  }
  for (const auto& [edge, bucket] : unsorted_) sorted_[bucketEnds_[bucket]++] = edge;
}

BandEdges EdgeTable::nextBand() {
  OFFSTAGE_ASSERT(nextBand_ < bands_);
  const int band = nextBand_++;
  for (size_t slab = 0; slab < slabs_.size(); ++slab) {
    slabs_[slab] = {slabs_[slab].data(), sorted_.data() + bucketEnds_[slab * bands_ + band]};
  }
  upright_.enterBand(band);
  std::span<const int32_t> atLeft = windingsAtLeft_;
  if (!atLeft.empty()) atLeft = atLeft.subspan(static_cast<size_t>(band) * kBandLines, kBandLines);
  return {band, slabs_, upright_, atLeft};
}

}  // namespace offstage::renderer
