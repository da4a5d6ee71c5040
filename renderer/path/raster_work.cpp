#include <numeric>

#include "renderer/path/figure.hpp"
#include "renderer/path/rasterizer.hpp"
#include "renderer/path/segment.hpp"
#include "renderer/path/stroker.hpp"
#include "renderer/path/thin_stroke.hpp"

namespace offstage::renderer {
namespace {

// Costs in WorkMeter units.
constexpr double kCallCost = 600;
constexpr double kMaskPixelCost = 0.25;
constexpr double kEdgeCost = 40;
// All of a figure's edges are in memory at once, so past this many they are charged for that too.
constexpr double kManyEdges = 100'000;
constexpr double kEdgeMemoryCost = 400;
constexpr double kEdgeRowCost = 35;    // cairo samples each row 15 times.
constexpr double kEdgeColumnCost = 1;  // A shallow edge touches a cell in each column.
constexpr double kCrossingCost = 1;    // Its list of edges is kept in order by insertion.

// What the scan converter has to deal with.
struct EdgeLoad {
  void addOutline(double count, Vec2 travel) {
    edges += count;
    columns += travel.x;
    rows += travel.y;
  }

  double edges = 0;
  double columns = 0;
  double rows = 0;
  double crossings = 0;
};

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

double chordsFor(double bulge) { return 1 + 2 * std::sqrt(bulge / kFlatness); }

class LoadEstimator {
 public:
  LoadEstimator(const Figure& figure, const PixelRect& window)
      : figure_(figure), window_(toRect(window)), radius_(penRadius(figure)) {
    if (!suitsCairo(figure, window)) {
      followed_ = areaOfInterest(figure, window_);
      largestBulge_ = kHalvingBulge + followed_.width() + followed_.height();
    }
  }

  EdgeLoad estimate() {
    std::optional<Vec2> start;
    Vec2 end;
    const auto onSegment = [&](const Segment& segment) {
      start = start.value_or(segment.from());
      end = segment.to();
      addSegment(segment);
    };
    walkPath(figure_.path, onSegment, [&](bool closed) {
      if (!closed && !figure_.pen) addSegment(Segment::line(end, *start));
      ++subpaths_;
      start.reset();
    });
    load_.crossings = possibleCrossings(boxes_) * sides() * sides();
    if (figure_.pen) addPen(*figure_.pen);
    return load_;
  }

 private:
  // A curve that strays this far takes as many chords as halving a huge one down to the window
  // does.
  static constexpr double kHalvingBulge = 500;

  double sides() const { return figure_.pen ? 2 : 1; }

  void addSegment(const Segment& local) {
    const Segment segment = local.mapped(figure_.toDevice);
    const Rect box = segment.hull().inflated(radius_).intersected(window_);
    const bool seen = touches(box, box);
    const Vec2 travel = seen ? Vec2{box.width(), box.height()} : Vec2{};
    const double passes = segment.curved ? 3 : 1;  // A cubic can turn round twice.
    const bool followed = touches(segment.hull(), followed_);
    const double chords = followed ? chordsFor(std::min(segment.bulge(), largestBulge_)) : 1;
    load_.addOutline(chords * sides(), travel * (passes * sides()));
    if (seen) boxes_.push_back(box);
    chords_ += chords;
    turns_ += segment.curved ? 2 : 0;
    corners_ += 1;
    length_ += local.hullLength();
  }

  void addPen(const protocol::Pen& pen) {
    double dashes = 0;
    if (!pen.dash.empty()) {
      const double period = std::reduce(pen.dash.begin(), pen.dash.end());
      const double perPeriod = static_cast<double>(pen.dash.size());
      dashes = (length_ / period + subpaths_) * perPeriod / 2;
      if (capsCloseFineDashes(figure_)) dashes = std::min(dashes, chords_ * (1 + perPeriod));
      // Caps that reach over their neighbours cross them, and so do dashes that fan out in a bend.
      load_.crossings += dashes * std::min(dashes, perPeriod * pen.width / period) * 4;
    }
    const double caps = 2 * (subpaths_ + dashes);
    const double roundings = turns_ + (pen.join == protocol::Join::Round ? corners_ : 0) +
                             (pen.cap == protocol::Cap::Round ? caps : 0);
    const double chordsPerRounding = chordsFor(std::min(radius_, largestBulge_));
    const Vec2 across{std::min(2 * radius_, window_.width()),
                      std::min(2 * radius_, window_.height())};
    load_.addOutline(2 * (caps + corners_) + (roundings + 1) * chordsPerRounding,
                     across * (caps + corners_));
  }

  const Figure& figure_;
  Rect window_;
  double radius_;
  Rect followed_ = Rect{}.inflated(Envelope::kInfinity);  // Where curves are cut into chords.
  double largestBulge_ = Envelope::kInfinity;
  EdgeLoad load_;
  std::vector<Rect> boxes_;
  double subpaths_ = 0;
  double corners_ = 0;
  double turns_ = 0;
  double chords_ = 0;
  double length_ = 0;  // In the pen's space.
};

// Dashes far finer than their pen is wide show little for their work, most of it under each other.
// It counts several times, so that too much of it is refused early.
double dashSurcharge(const Figure& figure) {
  constexpr double kMostDashesAcrossPen = 16;
  if (!figure.pen || figure.pen->dash.empty() || isThinStroke(figure)) return 1;
  const protocol::Pen& pen = *figure.pen;
  const double step =
      2 * std::reduce(pen.dash.begin(), pen.dash.end()) / static_cast<double>(pen.dash.size());
  if (pen.width <= kMostDashesAcrossPen * step) return 1;
  return pen.cap == protocol::Cap::Butt ? 4 : 8;
}

}  // namespace

double rasterWork(const Figure& figure, const PixelRect& window) {
  const double mask = kCallCost + window.area() * kMaskPixelCost;
  if (window.empty() || !canCover(figure)) return mask;
  const EdgeLoad load = LoadEstimator(figure, window).estimate();
  const double memory = std::max(load.edges - kManyEdges, 0.0) * kEdgeMemoryCost;
  // A thin stroke is sampled across its whole width.
  const double columnCost = kEdgeColumnCost * (isThinStroke(figure) ? 1 + penRadius(figure) : 1);
  const double edges = memory + load.edges * kEdgeCost + load.rows * kEdgeRowCost +
                       load.columns * columnCost + load.crossings * kCrossingCost;
  return std::isnan(edges) ? Envelope::kInfinity : mask + edges * dashSurcharge(figure);
}

}  // namespace offstage::renderer
