#include "renderer/analysis/smart_crop.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace offstage::renderer {
namespace {

// A cell's worth falls gently from the window's middle, which centres a subject, and steeply near
// its edges at -1 and 1, which leaves a margin. This is the integral of that worth.
double worthUpTo(double place) {
  const double at = std::clamp(place, -1.0, 1.0);
  return at - 0.3 * at * at * at / 3 - 0.4 * std::pow(at, 9) / 9;
}

// `profile` is the saliency along one axis, and the window is `shown` of its length.
double bestPlace(const std::vector<double>& profile, double shown) {
  constexpr int kStepsEachWay = 32;
  // A window loses score as it leaves the centre, because photographers put the subject there. This
  // also centres it in a picture where nothing stands out.
  constexpr double kOffCenterShare = 0.1;
  constexpr double kOffCenterCost = 0.02;
  if (shown >= 1) return 0.5;
  const auto length = static_cast<double>(profile.size());
  const double half = shown * length / 2;
  double best = 0.5;
  double bestScore = -1e9;
  for (int step = -kStepsEachWay; step <= kStepsEachWay; ++step) {
    const double off = 1.0 * step / kStepsEachWay;
    const double middle = length / 2 + off * (length / 2 - half);
    double kept = 0;
    for (int cell = 0; cell < std::ssize(profile); ++cell) {
      kept += profile[cell] * half *
              (worthUpTo((cell + 1 - middle) / half) - worthUpTo((cell - middle) / half));
    }
    const double score = kept - (kOffCenterShare * (1 - shown) * kept + kOffCenterCost) * off * off;
    if (score <= bestScore) continue;
    bestScore = score;
    best = 0.5 + off / 2;
  }
  return best;
}

// Of a subject that is too tall for the window, the head matters most. So a row counts for less,
// the more saliency lies above it.
void favourTop(std::vector<double>& rows) {
  const double total = std::accumulate(rows.begin(), rows.end(), 1e-9);
  double above = 0;
  for (double& row : rows) {
    const double share = row / total;
    row /= 1 + 5 * (above + share / 2);
    above += share;
  }
}

}  // namespace

Vec2 bestFocus(const SaliencyMap& map, Size shown) {
  std::vector<double> columns(map.size.width);
  std::vector<double> rows(map.size.height);
  for (int y = 0; y < map.size.height; ++y) {
    for (int x = 0; x < map.size.width; ++x) {
      const double value = map.cells[y * map.size.width + x];
      columns[x] += value;
      rows[y] += value;
    }
  }
  favourTop(rows);
  return {bestPlace(columns, shown.width), bestPlace(rows, shown.height)};
}

}  // namespace offstage::renderer
