#include "renderer/svg/draw/path_work.hpp"

#include <numeric>

#include "renderer/path/edge_load.hpp"
#include "renderer/path/segment.hpp"
#include "renderer/svg/draw/library_limits.hpp"

namespace offstage::renderer::svg {
namespace {

// A line from one control point to the next.
using Leg = std::array<Vec2, 2>;

// In the path's own space.
std::vector<Leg> legsOf(const protocol::Path& path) {
  std::vector<Leg> legs;
  const auto add = [&](const Segment& segment) {
    if (!segment.curved) return legs.push_back({segment.from(), segment.to()});
    for (size_t i = 0; i < 3; ++i) legs.push_back({segment.points[i], segment.points[i + 1]});
  };
  walkPath(path, add, [](bool) {});
  return legs;
}

double lengthOf(const std::vector<Leg>& legs) {
  double length = 0;
  for (const auto& [from, to] : legs) length += (to - from).length();
  return length;
}

// Whether both ends of `b` lie well to one side of the line through `a`, or beyond one of its ends.
bool liesApart(const Leg& a, const Leg& b, double width) {
  const Vec2 along = a[1] - a[0];
  const double length = along.length();
  if (length == 0) return true;
  const auto [left, right] = std::minmax({along.cross(b[0] - a[0]), along.cross(b[1] - a[0])});
  const auto [near, far] = std::minmax({along.dot(b[0] - a[0]), along.dot(b[1] - a[0])});
  const double reach = width * length;
  return left >= reach || right <= -reach || far <= -reach || near >= length * length + reach;
}

// How many pairs of legs overlap once they have a width, from a sample of the pairs.
double overlapsAmong(const std::vector<Leg>& legs, double width) {
  constexpr size_t kFewLegs = 64;
  constexpr size_t kSamplesPerLeg = 4;
  const size_t count = legs.size();
  if (count <= kFewLegs) return 0;
  double hits = 0;
  uint64_t random = 1;
  for (size_t i = 0; i < kSamplesPerLeg * count; ++i) {
    random = random * 6364136223846793005 + 1442695040888963407;
    const auto& a = legs[i % count];
    const auto& b = legs[(i + 2 + (random >> 33) % (count - 3)) % count];
    if (!liesApart(a, b, width) && !liesApart(b, a, width)) ++hits;
  }
  return hits * static_cast<double>(count) / (2 * kSamplesPerLeg);
}

double overlappingPairs(const std::vector<Rect>& boxes, double Rect::* low, double Rect::* high) {
  std::vector<double> starts;
  std::vector<double> ends;
  for (const Rect& box : boxes) {
    starts.push_back(box.*low);
    ends.push_back(box.*high);
  }
  std::ranges::sort(starts);
  std::ranges::sort(ends);
  double pairs = 0;
  size_t ended = 0;
  for (size_t started = 0; started < starts.size(); ++started) {
    while (ended < started && ends[ended] <= starts[started]) ++ended;
    pairs += static_cast<double>(started - ended);
  }
  return pairs;
}

// Segments can cross only if they overlap along both axes.
double possibleCrossings(const std::vector<Rect>& boxes) {
  constexpr size_t kNotWorthSorting = 128;
  if (boxes.size() <= kNotWorthSorting) return static_cast<double>(boxes.size() * boxes.size()) / 2;
  return std::min(overlappingPairs(boxes, &Rect::left, &Rect::right),
                  overlappingPairs(boxes, &Rect::top, &Rect::bottom));
}

double crossingsOf(const Figure& figure, const Rect& window, double dashes) {
  const double radius = penRadius(figure);
  std::vector<Rect> boxes;
  const auto add = [&](const Segment& segment) {
    const Rect box = segment.mapped(figure.toDevice).hull().inflated(radius).intersected(window);
    if (touches(box, box)) boxes.push_back(box);
  };
  walkPath(figure.path, add, [](bool) {});
  if (figure.pen == nullptr) return possibleCrossings(boxes);
  // Caps that reach over their neighbours cross them, and so do dashes that fan out in a bend.
  const std::vector<double>& dash = figure.pen->dash;
  const double acrossPen = dash.empty() ? 0
                                        : static_cast<double>(dash.size()) * figure.pen->width /
                                              std::reduce(dash.begin(), dash.end());
  return 4 * (possibleCrossings(boxes) + dashes * std::min(dashes, acrossPen));
}

}  // namespace

double overlapsOf(const Figure& figure) {
  return overlapsAmong(legsOf(figure.path), figure.pen != nullptr ? figure.pen->width : 0);
}

double measuringWork(const Figure& figure) {
  constexpr double kLegWork = 80;
  constexpr double kDashWork = 100;
  constexpr double kOverlapWork = 400;
  const std::vector<Leg> legs = legsOf(figure.path);
  double work = kLegWork * static_cast<double>(legs.size()) + kOverlapWork * overlapsOf(figure);
  if (const protocol::Pen* pen = figure.pen; pen != nullptr && !pen->dash.empty()) {
    const double perLength =
        static_cast<double>(pen->dash.size()) / 2 / std::reduce(pen->dash.begin(), pen->dash.end());
    const double dashes = perLength * lengthOf(legs);
    work += dashes * kDashWork * (1 + std::min(dashes, perLength * pen->width));
  }
  return work;
}

double scanningWork(const Figure& figure, const PixelRect& window) {
  constexpr double kEdgeWork = 40;
  constexpr double kEdgeRowWork = 35;  // cairo samples each row 15 times.
  // librsvg follows curves less closely than the load assumes.
  constexpr double kShare = 0.7;
  if (window.empty() || !canCover(figure)) return 0;
  const EdgeLoad load = edgeLoadOf(
      figure, window, suitsCairo(figure, window) ? Followed::Everywhere : Followed::WhereSeen);
  // Its list of edges is kept in order by insertion, so each crossing has a cost.
  const double work = load.memoryWork() + load.edges * kEdgeWork + load.rows * kEdgeRowWork +
                      load.columns + crossingsOf(figure, toRect(window), load.dashes);
  return std::isnan(work) ? Envelope::kInfinity : kShare * work * dashSurcharge(figure);
}

double coveredPixels(const Figure& figure, const PixelRect& window) {
  if (figure.pen == nullptr) return window.area();
  const double width = 2 * penRadius(figure) + 2;
  return std::min(
      window.area(),
      (lengthOf(legsOf(figure.path)) * largestStretch(figure.toDevice) + width) * width);
}

}  // namespace offstage::renderer::svg
