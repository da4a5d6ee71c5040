#include "renderer/svg/draw/path_work.hpp"

#include <numeric>

#include "renderer/path/figure.hpp"

namespace offstage::renderer::svg {
namespace {

// Along its control points, jumps left out, in its own space.
std::vector<std::array<Vec2, 2>> legsOf(const protocol::Path& path) {
  using Verb = protocol::Path::Verb;
  std::vector<std::array<Vec2, 2>> legs;
  const Vec2* next = path.points.data();
  Vec2 start;
  Vec2 at;
  for (const Verb verb : path.verbs) {
    if (verb == Verb::Move) at = start = *next++;
    const int count = verb == Verb::Cubic ? 3 : verb == Verb::Move ? 0 : 1;
    for (int i = 0; i < count; ++i) {
      legs.push_back({at, verb == Verb::Close ? start : *next++});
      at = legs.back()[1];
    }
  }
  return legs;
}

double lengthOf(const std::vector<std::array<Vec2, 2>>& legs) {
  double length = 0;
  for (const auto& [from, to] : legs) length += (to - from).length();
  return length;
}

// Whether both ends of `b` lie well to one side of the line through `a`, or beyond one of its ends.
bool liesApart(const std::array<Vec2, 2>& a, const std::array<Vec2, 2>& b, double width) {
  const Vec2 along = a[1] - a[0];
  const double length = along.length();
  if (length == 0) return true;
  const auto [left, right] = std::minmax({along.cross(b[0] - a[0]), along.cross(b[1] - a[0])});
  const auto [near, far] = std::minmax({along.dot(b[0] - a[0]), along.dot(b[1] - a[0])});
  const double reach = width * length;
  return left >= reach || right <= -reach || far <= -reach || near >= length * length + reach;
}

// How many pairs of legs overlap once they have a width, from a sample of the pairs.
double overlapsAmong(const std::vector<std::array<Vec2, 2>>& legs, double width) {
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

}  // namespace

double overlapsOf(const Figure& figure) {
  return overlapsAmong(legsOf(figure.path), figure.pen != nullptr ? figure.pen->width : 0);
}

double measuringWork(const Figure& figure) {
  constexpr double kLegWork = 80;
  constexpr double kDashWork = 100;
  constexpr double kOverlapWork = 400;
  const std::vector<std::array<Vec2, 2>> legs = legsOf(figure.path);
  double work = kLegWork * static_cast<double>(legs.size()) + kOverlapWork * overlapsOf(figure);
  if (const protocol::Pen* pen = figure.pen; pen != nullptr && !pen->dash.empty()) {
    const double perLength =
        static_cast<double>(pen->dash.size()) / 2 / std::reduce(pen->dash.begin(), pen->dash.end());
    const double dashes = perLength * lengthOf(legs);
    work += dashes * kDashWork * (1 + std::min(dashes, perLength * pen->width));
  }
  return work;
}

double coveredPixels(const Figure& figure, const PixelRect& window) {
  if (figure.pen == nullptr) return window.area();
  const double width = 2 * penRadius(figure) + 2;
  return std::min(
      window.area(),
      (lengthOf(legsOf(figure.path)) * largestStretch(figure.toDevice) + width) * width);
}

}  // namespace offstage::renderer::svg
