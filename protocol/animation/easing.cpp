#include "protocol/animation/easing.hpp"

#include <cmath>
#include <numbers>

namespace offstage::protocol {
namespace {

double bezierAt(double first, double second, double t) {
  return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t * t * t;
}

// x never falls as t grows, so halving finds it even where the curve is flat.
double easeAlong(const BezierEase& curve, double progress) {
  constexpr int kHalvings = 40;
  double low = 0;
  double high = 1;
  for (int i = 0; i < kHalvings; ++i) {
    const double middle = (low + high) / 2;
    (bezierAt(curve.x1, curve.x2, middle) < progress ? low : high) = middle;
  }
  return bezierAt(curve.y1, curve.y2, (low + high) / 2);
}

double easeAlong(const StepsEase& steps, double progress) {
  constexpr double kRounding = 1e-9;  // A frame that lands on a step must not fall short of it.
  const double start = steps.jumpsAtStart ? 1 : 0;
  const double jumps = steps.count - 1 + start + (steps.jumpsAtEnd ? 1 : 0);
  return (std::floor(progress * steps.count + kRounding) + start) / jumps;
}

// A fall and three rebounds, each half as long as the last and a quarter as high.
double bounceOut(double t) {
  const double x = t * 2.75;
  if (x < 1) return x * x;
  const auto rebound = [x](double peak, double half) {
    return 1 - half * half + (x - peak) * (x - peak);
  };
  if (x < 2) return rebound(1.5, 0.5);
  return x < 2.5 ? rebound(2.25, 0.25) : rebound(2.625, 0.125);
}

// As a half of an in-out curve, back and elastic are widened to make up for being squeezed.
double pennerIn(PennerEase::Family family, double t, bool halved) {
  using enum PennerEase::Family;
  using std::numbers::pi;
  const double overshoot = 1.70158 * (halved ? 1.525 : 1);
  const double period = halved ? 0.45 : 0.3;
  switch (family) {
      // clang-format off
    case Sine:    return 1 - std::cos(t * pi / 2);
    case Quad:    return t * t;
    case Cubic:   return t * t * t;
    case Quart:   return std::pow(t, 4);
    case Quint:   return std::pow(t, 5);
    case Expo:    return std::exp2(10 * (t - 1));
    case Circ:    return 1 - std::sqrt(1 - t * t);
    case Back:    return t * t * ((overshoot + 1) * t - overshoot);
    case Elastic: return std::exp2(10 * (t - 1)) * std::cos((t - 1) * 2 * pi / period);
    case Bounce:  break;
      // clang-format on
  }
  return 1 - bounceOut(1 - t);
}

double easeAlong(const PennerEase& curve, double t) {
  if (curve.ends == PennerEase::Ends::In) return pennerIn(curve.family, t, false);
  if (curve.ends == PennerEase::Ends::Out) return 1 - pennerIn(curve.family, 1 - t, false);
  if (t < 0.5) return pennerIn(curve.family, 2 * t, true) / 2;
  return 1 - pennerIn(curve.family, 2 - 2 * t, true) / 2;
}

double easeAlong(LinearEase /*line*/, double progress) { return progress; }

}  // namespace

double ease(const Easing& easing, double progress) {
  return std::visit([progress](const auto& curve) { return easeAlong(curve, progress); }, easing);
}

}  // namespace offstage::protocol
