#include "renderer/svg/draw/cairo_figure.hpp"

#include <numeric>
#include <utility>

#include "renderer/path/edge_load.hpp"
#include "renderer/path/segment.hpp"

namespace offstage::renderer::svg {
namespace {

// A subpath of no length.
bool hasDot(const protocol::Path& path) {
  bool found = false;
  bool moved = false;
  walkPath(
      path, [&](const Segment& segment) { moved = moved || segment.startTangent() != Vec2{}; },
      [&](bool) { found |= !std::exchange(moved, false); });
  return found;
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

bool suitsCairo(const Figure& figure, const PixelRect& window) {
  // The format is 24.8, but cairo multiplies coordinates in places.
  constexpr double kRange = 32'000;
  // cairo maps rounded points back into the pen's space, which a thin transform would magnify.
  constexpr double kMostSquashed = 256;

  if (figure.pen && figure.pen->cap == protocol::Cap::Square && hasDot(figure.path)) return false;
  const double stretch = largestStretch(figure.toDevice);
  const double squash = stretch * stretch / std::abs(figure.toDevice.determinant());
  if (figure.pen && squash > kMostSquashed) return false;
  Envelope hull;
  for (const Vec2 point : figure.path.points) hull.add(figure.toDevice.apply(point));
  const Rect range = Rect{}.inflated(kRange).moved(window.left, window.top);
  return range.contains(hull.rect.inflated(penReach(figure)));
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

}  // namespace offstage::renderer::svg
