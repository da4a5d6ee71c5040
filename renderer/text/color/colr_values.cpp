#include "renderer/text/color/colr_values.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/base/error.hpp"

namespace offstage::renderer {
namespace {

constexpr size_t kStepsPerStop = 20;
constexpr double kFraction = 1.0 / (1 << 14);  // The unit of an F2DOT14.

// Its plain form, and whether it is the variable one.
std::pair<PaintFormat, bool> formatOfPaint(TableBytes paint) {
  const uint32_t number = paint.number(0, 1);
  return {static_cast<PaintFormat>(number - number % 2), number % 2 == 1};
}

}  // namespace

void ColrValues::spend(size_t steps) {
  steps_ += steps;
  if (steps_ < ColrVariations::kMostSteps) return;
  throw Error(ErrorCode::LimitExceeded,
              fmt::format("a colour glyph has too many paints and points; the limit is {} paints",
                          ColrVariations::kMostSteps / kStepsPerPaint));
}

template <size_t Count>
std::array<double, Count> ColrValues::numbers(TableBytes fields, bool variable, size_t width) {
  std::array<double, Count> values{};
  for (size_t i = 0; i < Count; ++i) {
    values[i] = fields.signedNumber(i * width, width);
    if (variable) values[i] += delta(fields.from(Count * width), i);
  }
  return values;
}

double ColrValues::delta(TableBytes firstIndex, size_t field) {
  constexpr uint32_t kNoDeltas = 0xFFFFFFFF;
  const uint32_t first = firstIndex.number(0, 4);
  const double change = first == kNoDeltas ? 0 : variations_.delta(first + field, steps_);
  spend(1);
  return change;
}

Color ColrValues::color(uint32_t paletteIndex, double alpha) const {
  return source_.table.color(paletteIndex)
      .value_or(source_.foreground)
      .faded(std::clamp(alpha, 0., 1.));
}

Rect ColrValues::clipBox(TableBytes box) {
  const auto [left, bottom, right, top] = numbers<4>(box.from(1), box.number(0, 1) == 2);
  return {left, bottom, right, top};
}

GlyphGradient ColrValues::colorLine(TableBytes line, bool variable) {
  const uint32_t extend = line.number(0, 1);
  GlyphGradient gradient;
  if (extend <= 2) gradient.extend = static_cast<GlyphGradient::Extend>(extend);
  for (size_t i = 0; i < line.number(1, 2); ++i) {
    spend(kStepsPerStop);
    const TableBytes stop = line.from(3 + i * (variable ? 10 : 6));
    const double offset = stop.signedNumber(0, 2) + (variable ? delta(stop.from(6), 0) : 0);
    const double alpha = stop.signedNumber(4, 2) + (variable ? delta(stop.from(6), 1) : 0);
    gradient.stops.push_back({offset * kFraction, color(stop.number(2, 2), alpha * kFraction)});
  }
  std::ranges::stable_sort(gradient.stops, {}, &GlyphGradient::Stop::offset);
  return gradient;
}

GlyphGradient ColrValues::gradient(TableBytes paint) {
  const auto [format, variable] = formatOfPaint(paint);
  if (format == PaintFormat::Solid) {
    const double alpha = numbers<1>(paint.from(3), variable)[0] * kFraction;
    return {.stops = {{0, color(paint.number(1, 2), alpha)}}};
  }
  GlyphGradient gradient = colorLine(paint.follow(1, 3), variable);
  const TableBytes fields = paint.from(4);
  if (format == PaintFormat::Sweep) {
    const auto [x, y, from, to] = numbers<4>(fields, variable);
    gradient.shape =
        GlyphGradient::Sweep{{x, y}, (from * kFraction + 1) * 180, (to * kFraction + 1) * 180};
    return gradient;
  }
  const auto v = numbers<6>(fields, variable);
  if (format == PaintFormat::Linear) {
    gradient.shape = GlyphGradient::Linear{{v[0], v[1]}, {v[2], v[3]}, {v[4], v[5]}};
    return gradient;
  }
  // Radii are the only unsigned numbers.
  const auto radius = [&](size_t i) { return v[i] + (fields.number(2 * i, 1) >> 7) * 65536; };
  gradient.shape = GlyphGradient::Radial{{v[0], v[1]}, radius(2), {v[3], v[4]}, radius(5)};
  return gradient;
}

template <size_t Count, typename Make>
Affine ColrValues::centred(TableBytes fields, bool hasCenter, bool variable, const Make& make) {
  std::array<double, Count + 2> v{};
  if (hasCenter) {
    v = numbers<Count + 2>(fields, variable);
  } else {
    std::ranges::copy(numbers<Count>(fields, variable), v.begin());
  }
  const Vec2 center{v[Count], v[Count + 1]};
  return Affine::translation(center) * make(v[0] * kFraction, v[Count - 1] * kFraction) *
         Affine::translation(center * -1);
}

Affine ColrValues::transform(TableBytes paint) {
  using enum PaintFormat;
  const auto [format, variable] = formatOfPaint(paint);
  const TableBytes fields = paint.from(4);
  if (format == Transform) {
    const auto m = numbers<6>(paint.follow(4, 3), variable, 4);
    constexpr double kOne = 1 << 16;
    return {m[0] / kOne, m[1] / kOne, m[2] / kOne, m[3] / kOne, m[4] / kOne, m[5] / kOne};
  }
  if (format == Translate) {
    const auto [x, y] = numbers<2>(fields, variable);
    return Affine::translation({x, y});
  }
  if (format <= ScaleAround) {
    return centred<2>(fields, format == ScaleAround, variable, Affine::scaling);
  }
  if (format <= UniformScaleAround) {
    return centred<1>(fields, format == UniformScaleAround, variable, Affine::scaling);
  }
  if (format <= RotateAround) {
    return centred<1>(fields, format == RotateAround, variable,
                      [](double turn, double) { return Affine::rotation(turn * 180); });
  }
  return centred<2>(fields, format == SkewAround, variable, [](double x, double y) {
    return Affine{1, std::tan(radians(y * 180)), -std::tan(radians(x * 180)), 1};
  });
}

}  // namespace offstage::renderer
