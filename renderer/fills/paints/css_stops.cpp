#include "renderer/fills/paints/css_stops.hpp"

#include "renderer/record/material.hpp"

namespace offstage::renderer {
namespace {

using CssStops = std::vector<protocol::CssGradient::Stop>;

// As in CSS, a stop that is out of order moves up to the one before it, and those with no position
// are spaced evenly between those that have one.
std::vector<double> offsetsOf(const CssStops& stops, double whole) {
  std::vector<double> offsets{stops[0].position.value_or(protocol::CssLength{}).of(whole)};
  for (size_t i = 1; i < stops.size(); ++i) {
    if (!stops[i].position && i + 1 < stops.size()) continue;
    const double from = offsets.back();
    const double to =
        std::max(from, stops[i].position.value_or(protocol::CssLength{0, 1}).of(whole));
    const size_t steps = i + 1 - offsets.size();
    for (size_t step = 1; step <= steps; ++step) {
      offsets.push_back(
          std::lerp(from, to, static_cast<double>(step) / static_cast<double>(steps)));
    }
  }
  return offsets;
}

// The way from one colour to the next.
struct Transition {
  const CssColor& from;
  const CssColor& to;
  HuePath huePath;
  double start;
  double end;
  double halfway;  // From 0 to 1: where the colours are half mixed.

  protocol::GradientStop at(double part) const {
    double mixed = halfway <= 0 ? 1 : 0;
    if (halfway > 0 && halfway < 1) mixed = std::pow(part, std::log(0.5) / std::log(halfway));
    return {std::lerp(start, end, part), clipToSrgb(mixColors(from, to, mixed, huePath))};
  }
};

bool liesBetween(const Color& middle, const Color& first, const Color& last) {
  constexpr float kLargestError = 0.3F / 255;
  const Float4 a = premultiplied(first);
  const Float4 b = premultiplied(last);
  const Float4 m = premultiplied(middle);
  for (size_t i = 0; i < 4; ++i) {
    if (std::abs((a[i] + b[i]) / 2 - m[i]) > kLargestError) return false;
  }
  return true;
}

// Halves a piece until it is straight in sRGB, and adds all but its first stop.
void addPieces(std::vector<protocol::GradientStop>& stops, const Transition& transition,
               double first, double last, const protocol::GradientStop& end) {
  // A longer piece may bend both ways, and so be straight at its middle.
  constexpr double kLongestPiece = 1.0 / 16;
  constexpr double kShortestPiece = 1.0 / 2048;
  const double half = (first + last) / 2;
  const protocol::GradientStop middle = transition.at(half);
  if (last - first <= kShortestPiece ||
      (last - first <= kLongestPiece && liesBetween(middle.color, stops.back().color, end.color))) {
    return stops.push_back(end);
  }
  addPieces(stops, transition, first, half, middle);
  addPieces(stops, transition, half, last, end);
}

}  // namespace

std::vector<protocol::GradientStop> plainStopsOf(const protocol::CssGradient& gradient,
                                                 double whole, WorkMeter& work) {
  constexpr double kWorkPerWrittenStop = 80;
  // Several times the real cost, so that a frame with too many gradients is refused early.
  constexpr double kWorkPerMixedStop = 500;
  const CssStops& written = gradient.stops;
  const std::vector<double> offsets = offsetsOf(written, whole);
  std::vector<protocol::GradientStop> stops;
  const CssColor* previous = nullptr;
  for (size_t i = 0; i < written.size(); ++i) {
    const std::optional<CssColor>& color = written[i].color;
    if (!color) continue;
    const size_t before = stops.size();
    const bool hinted = i > 0 && !written[i - 1].color;
    const double start = stops.empty() ? offsets[i] : stops.back().offset;
    const auto isNone = [](const CssColor& c) {
      return std::isnan(c.alpha + c.components[0] + c.components[1] + c.components[2]);
    };
    if (previous != nullptr && offsets[i] > start &&
        (hinted || gradient.space != ColorSpace::Srgb || !previous->legacy || !color->legacy ||
         isNone(*previous) || isNone(*color))) {
      const double halfway = hinted ? (offsets[i - 1] - start) / (offsets[i] - start) : 0.5;
      const Transition transition{*previous, *color, gradient.huePath, start, offsets[i], halfway};
      stops.push_back(transition.at(0));
      addPieces(stops, transition, 0, 1, transition.at(1));
    }
    const auto mixed = static_cast<double>(stops.size() - before);
    work.charge(kWorkPerWrittenStop + kWorkPerMixedStop * mixed, "mixing gradients");
    stops.push_back({offsets[i], clipToSrgb(*color)});
    previous = &*color;
  }
  return stops;
}

}  // namespace offstage::renderer
