#include "renderer/path/edge_load.hpp"

#include <numeric>

#include "renderer/path/segment.hpp"
#include "renderer/path/stroker.hpp"

namespace offstage::renderer {
namespace {

double chordsFor(double bulge) { return 1 + 2 * std::sqrt(bulge / kFlatness); }

class LoadEstimator {
 public:
  LoadEstimator(const Figure& figure, const PixelRect& window, Followed followed)
      : figure_(figure), window_(toRect(window)), radius_(penRadius(figure)) {
    if (followed == Followed::WhereSeen) {
      followed_ = areaOfInterest(figure, window_);
      largestBulge_ = kHalvingBulge + followed_.width() + followed_.height();
    }
  }

  EdgeLoad estimate() {
    std::optional<Vec2> start;
    Vec2 end;
    const auto onSegment = [&](const Segment& segment) __attribute__((always_inline)) {
      start = start.value_or(segment.from());
      end = segment.to();
      addSegment(segment);
    };
    walkPath(figure_.path, onSegment, [&](bool closed) {
      if (!closed && !figure_.pen) addSegment(Segment::line(end, *start));
      ++subpaths_;
      start.reset();
    });
    if (figure_.pen) addPen(*figure_.pen);
    return load_;
  }

 private:
  // A curve that strays this far takes as many chords as halving a huge one down to the window
  // does.
  static constexpr double kHalvingBulge = 500;

  double sides() const { return figure_.pen ? 2 : 1; }

  void addOutline(double count, Vec2 travel) {
    load_.edges += count;
    load_.columns += travel.x;
    load_.rows += travel.y;
  }

  // Inlined, it does half the work for a line.
  [[gnu::always_inline]] void addSegment(const Segment& local) {
    const Segment segment = local.mapped(figure_.toDevice);
    const Rect box = segment.hull().inflated(radius_).intersected(window_);
    const bool seen = touches(box, box);
    const Vec2 travel = seen ? Vec2{box.width(), box.height()} : Vec2{};
    const double passes = segment.curved ? 3 : 1;  // A cubic can turn round twice.
    const bool followed = touches(segment.hull(), followed_);
    const double chords =
        followed && segment.curved ? chordsFor(std::min(segment.bulge(), largestBulge_)) : 1;
    addOutline(chords * sides(), travel * (passes * sides()));
    chords_ += chords;
    turns_ += segment.curved ? 2 : 0;
    corners_ += 1;
    if (figure_.pen && !figure_.pen->dash.empty()) length_ += local.hullLength();
  }

  void addPen(const protocol::Pen& pen) {
    double& dashes = load_.dashes;
    if (!pen.dash.empty()) {
      const double period = std::reduce(pen.dash.begin(), pen.dash.end());
      const double perPeriod = static_cast<double>(pen.dash.size());
      dashes = (length_ / period + subpaths_) * perPeriod / 2;
      if (capsCloseFineDashes(figure_)) dashes = std::min(dashes, chords_ * (1 + perPeriod));
    }
    const double caps = 2 * (subpaths_ + dashes);
    const double roundings = turns_ + (pen.join == protocol::Join::Round ? corners_ : 0) +
                             (pen.cap == protocol::Cap::Round ? caps : 0);
    const double chordsPerRounding = chordsFor(std::min(radius_, largestBulge_));
    const Vec2 across{std::min(2 * radius_, window_.width()),
                      std::min(2 * radius_, window_.height())};
    addOutline(2 * (caps + corners_) + (roundings + 1) * chordsPerRounding,
               across * (caps + corners_));
  }

  const Figure& figure_;
  Rect window_;
  double radius_;
  Rect followed_ = Rect{}.inflated(Envelope::kInfinity);  // Where curves are cut into chords.
  double largestBulge_ = Envelope::kInfinity;
  EdgeLoad load_;
  double subpaths_ = 0;
  double corners_ = 0;
  double turns_ = 0;
  double chords_ = 0;
  double length_ = 0;  // In the pen's space.
};

}  // namespace

EdgeLoad edgeLoadOf(const Figure& figure, const PixelRect& window, Followed followed) {
  return LoadEstimator(figure, window, followed).estimate();
}

double dashSurcharge(const Figure& figure) {
  constexpr double kMostDashesAcrossPen = 16;
  constexpr double kThinRadius = 2;
  if (!figure.pen || figure.pen->dash.empty() || penRadius(figure) <= kThinRadius) return 1;
  const protocol::Pen& pen = *figure.pen;
  const double step =
      2 * std::reduce(pen.dash.begin(), pen.dash.end()) / static_cast<double>(pen.dash.size());
  if (pen.width <= kMostDashesAcrossPen * step) return 1;
  return pen.cap == protocol::Cap::Butt ? 4 : 8;
}

}  // namespace offstage::renderer
