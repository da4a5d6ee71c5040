#include "renderer/path/figure.hpp"

#include <numeric>

#include "renderer/path/outline.hpp"
#include "renderer/path/segment.hpp"

namespace offstage::renderer {
namespace {

void addMiterTips(Envelope& envelope, const Figure& figure) {
  // A little over, because the rasteriser decides from rounded coordinates.
  const double limit = figure.pen->miterLimit * 1.05;
  const auto addCorner = [&](Vec2 corner, Vec2 in, Vec2 out) {
    const auto offset = miterOffset(in * (1 / in.length()), out * (1 / out.length()), limit);
    if (offset) envelope.add(figure.toDevice.apply(corner + *offset * (figure.pen->width / 2)));
  };
  std::optional<Segment> first;
  Vec2 heading;
  const auto onSegment = [&](const Segment& segment) {
    if (segment.startTangent() == Vec2{}) return;
    if (first) {
      addCorner(segment.from(), heading, segment.startTangent());
    } else {
      first = segment;
    }
    heading = segment.endTangent();
  };
  walkPath(figure.path, onSegment, [&](bool closed) {
    if (closed && first) addCorner(first->from(), heading, first->startTangent());
    first.reset();
  });
}

double capFactor(const protocol::Pen& pen) {
  return pen.cap == protocol::Cap::Square ? std::numbers::sqrt2 : 1;
}

}  // namespace

double largestStretch(const Affine& m) {
  return (Vec2{m.a + m.d, m.b - m.c}.length() + Vec2{m.a - m.d, m.b + m.c}.length()) / 2;
}

double penRadius(const Figure& figure) {
  return figure.pen ? figure.pen->width / 2 * largestStretch(figure.toDevice) : 0;
}

double penReach(const Figure& figure) {
  if (!figure.pen) return 0;
  const double joinFactor = figure.pen->join == protocol::Join::Miter ? figure.pen->miterLimit : 1;
  return penRadius(figure) * std::max(capFactor(*figure.pen), joinFactor);
}

bool hasFineDashes(const Figure& figure) {
  constexpr double kLongestFinePeriod = 0.25;
  if (!figure.pen || figure.pen->dash.empty()) return false;
  const double period = std::reduce(figure.pen->dash.begin(), figure.pen->dash.end());
  return period * largestStretch(figure.toDevice) * 2 <=
         kLongestFinePeriod * static_cast<double>(figure.pen->dash.size());
}

bool capsCloseFineDashes(const Figure& figure) {
  constexpr double kDeepestNotch = kFlatness / 5;
  if (!hasFineDashes(figure) || figure.pen->cap == protocol::Cap::Butt) return false;
  double gap = 0;
  for (size_t i = 1; i < figure.pen->dash.size(); i += 2) gap = std::max(gap, figure.pen->dash[i]);
  gap *= largestStretch(figure.toDevice);
  // Round caps that are g apart leave a notch of about g² / 8r.
  const double radius = penRadius(figure);
  return gap <= radius &&
         (figure.pen->cap == protocol::Cap::Square || gap * gap <= 8 * radius * kDeepestNotch);
}

std::optional<Vec2> miterOffset(Vec2 in, Vec2 out, double limit) {
  const double cosineTerm = 1 + in.dot(out);  // The miter's length is sqrt(2 / this).
  const bool withinLimit = cosineTerm * limit * limit >= 2;
  if (!withinLimit) return std::nullopt;
  const Vec2 normals{in.y + out.y, -in.x - out.x};
  return normals * (std::copysign(1.0, in.cross(out)) / cosineTerm);
}

bool canCover(const Figure& figure) {
  if (figure.path.verbs.empty() || !figure.toDevice.invertible()) return false;
  if (figure.pen && !std::isnormal(penRadius(figure))) return false;
  // Where no number is huge, no sum of products can overflow.
  constexpr double kHuge = 1e150;
  const auto [a, b, c, d, e, f] = figure.toDevice;
  double sum = 0;
  for (const double factor : {a, b, c, d, e, f}) sum += std::abs(factor);
  for (const Vec2 point : figure.path.points) sum += std::abs(point.x) + std::abs(point.y);
  return sum < kHuge || std::ranges::all_of(
                            figure.path.points,
                            [&](Vec2 point) {
                              const Vec2 placed = figure.toDevice.apply(point);
                              return std::isfinite(placed.x + placed.y);
                            });
}

Rect deviceBounds(const Figure& figure) {
  if (!canCover(figure)) return {};
  const Affine& m = figure.toDevice;
  const Rect curve = tightBounds(figure.path, m);
  if (!figure.pen) return curve;

  const double radius = figure.pen->width / 2 * capFactor(*figure.pen);
  const double x = radius * Vec2{m.a, m.c}.length();
  const double y = radius * Vec2{m.b, m.d}.length();
  Envelope envelope{{curve.left - x, curve.top - y, curve.right + x, curve.bottom + y}};
  if (figure.pen->join == protocol::Join::Miter) addMiterTips(envelope, figure);
  return envelope.rect;
}

}  // namespace offstage::renderer
