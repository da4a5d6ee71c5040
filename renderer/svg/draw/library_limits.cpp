#include "renderer/svg/draw/library_limits.hpp"

#include <utility>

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

bool isUsable(const Affine& m) {
  constexpr double kLargest = 1e18;
  const auto fits = [](const Affine& one) {
    return one.invertible() &&
           std::ranges::all_of(std::array{one.a, one.b, one.c, one.d, one.e, one.f},
                               [](double v) { return std::abs(v) < kLargest; });
  };
  // It must not flatten everything once its numbers are rounded.
  return fits(m) && fits(m.inverse()) && std::abs(m.determinant()) > 1e-6 * std::abs(m.a * m.d);
}

}  // namespace offstage::renderer::svg
