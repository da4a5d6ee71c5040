#include <cairo.h>
#include <gtest/gtest.h>

#include "renderer/path/polygons.hpp"
#include "tests/renderer/path/figures.hpp"

namespace offstage {
namespace {

constexpr PixelRect kSeen{0, 0, 48, 47};

void traceInCairo(cairo_t* cairo, const Path& path) {
  const Vec2* p = path.points.data();
  for (const Path::Verb verb : path.verbs) {
    if (verb == Path::Verb::Move) cairo_move_to(cairo, p->x, p->y);
    if (verb == Path::Verb::Line) cairo_line_to(cairo, p->x, p->y);
    if (verb == Path::Verb::Cubic)
      cairo_curve_to(cairo, p->x, p->y, p[1].x, p[1].y, p[2].x, p[2].y);
    if (verb == Path::Verb::Close) cairo_close_path(cairo);
    p += verb == Path::Verb::Cubic ? 3 : verb == Path::Verb::Close ? 0 : 1;
  }
}

// Drawn at eight times the size, and averaged.
Mask drawnByCairo(const Figure& figure) {
  constexpr int kScale = 8;
  Mask large({kSeen.width() * kScale, kSeen.height() * kScale});
  cairo_surface_t* surface = cairo_image_surface_create_for_data(
      large.bytes.data(), CAIRO_FORMAT_A8, large.width, large.height, large.width);
  cairo_t* cairo = cairo_create(surface);
  const Affine m = Affine::scaling(kScale, kScale) * figure.toDevice;
  const cairo_matrix_t matrix{m.a, m.b, m.c, m.d, m.e, m.f};
  cairo_set_matrix(cairo, &matrix);
  cairo_set_tolerance(cairo, 0.02);
  traceInCairo(cairo, figure.path);
  if (const Pen* pen = figure.pen) {
    cairo_set_line_width(cairo, pen->width);
    cairo_set_line_cap(cairo, static_cast<cairo_line_cap_t>(pen->cap));
    cairo_set_line_join(cairo, static_cast<cairo_line_join_t>(pen->join));
    cairo_set_miter_limit(cairo, pen->miterLimit);
    cairo_set_dash(cairo, pen->dash.data(), static_cast<int>(pen->dash.size()), 0);
    cairo_stroke(cairo);
  } else {
    if (figure.fillRule == FillRule::EvenOdd) cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_fill(cairo);
  }
  cairo_destroy(cairo);
  cairo_surface_destroy(surface);
  Mask mask(sizeOf(kSeen));
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      int sum = kScale * kScale / 2;
      for (int row = 0; row < kScale; ++row) {
        const uint8_t* pixels = large.at(x * kScale, y * kScale + row);
        sum = std::accumulate(pixels, pixels + kScale, sum);
      }
      *mask.at(x, y) = sum / (kScale * kScale);
    }
  }
  return mask;
}

int distanceFromCairo(const Figure& figure) {
  return largestDifference(rasterize(figure, kSeen), drawnByCairo(figure));
}

// It passes the window on every side.
constexpr Affine kOverhanging{1, 0.2, -0.1, 0.8, -6, -10};

// Two level edges in a pixel may each be half a line of samples out, which is 8 levels.
constexpr int kSamplingError = 16;
// And a chord may be half the flatness from its curve.
constexpr int kCurveError = kSamplingError + 7;

TEST(AgreementWithCairo, FillsThatCrossThemselves) {
  std::mt19937 random(1);
  for (int round = 0; round < 60; ++round) {
    const bool curved = round % 3 == 0;
    const Path path = scribble(random, 3 + round % 20, 70, round % 4 != 0, curved);
    const FillRule rule = round % 2 == 0 ? FillRule::NonZero : FillRule::EvenOdd;
    EXPECT_LE(distanceFromCairo({path, kOverhanging, rule}), kSamplingError) << round;
  }
}

TEST(AgreementWithCairo, StrokesFromHairlinesToWide) {
  std::mt19937 random(4);
  for (int round = 0; round < 120; ++round) {
    Pen pen = randomPen(random);
    pen.width = std::array{0.1, 0.6, 1.0, 2.0, 3.5, 9.0, 24.0}[round % 7];
    const Path path = scribble(random, 6, 66, round % 2 == 0);
    // cairo judges the miter limit after a shear, where SVG does so before it.
    const Affine place =
        pen.join == Join::Miter ? Affine{0.9, 0.2, 0.2, -0.9, -9, 50} : kOverhanging;
    EXPECT_LE(distanceFromCairo({.path = path, .toDevice = place, .pen = &pen}), kCurveError)
        << round;
  }
}

TEST(AgreementWithCairo, WideDashesThatStartOrEndExactlyAtCorners) {
  for (int round = 0; round < 54; ++round) {
    const Pen pen{6, static_cast<Cap>(round % 3), static_cast<Join>(round / 3 % 3), 4,
                  std::array<std::vector<double>, 3>{{{4, 10}, {28, 14}, {7, 21}}}[round / 9 % 3]};
    const Path box = polyline({{10, 10}, {38, 10}, {38, 38}, {10, 38}}, round < 27);
    EXPECT_LE(distanceFromCairo({.path = box, .pen = &pen}), kCurveError) << round;
  }
}

TEST(AgreementWithCairo, StrokedCurves) {
  std::mt19937 random(5);
  for (int round = 0; round < 40; ++round) {
    const Pen pen{0.5 + round % 8, Cap::Round, Join::Round};
    const Path path = scribble(random, 5, 66, round % 2 == 0, true);
    EXPECT_LE(distanceFromCairo({.path = path, .toDevice = kOverhanging, .pen = &pen}), kCurveError)
        << round;
  }
}

TEST(AgreementWithCairo, AWideArcEndsSquareToItsTangent) {
  for (int round = 0; round < 24; ++round) {
    const double radius = 14 + round % 5 * 20;
    const Pen pen{20, round % 2 == 0 ? Cap::Butt : Cap::Square};
    Path arc;
    arc.moveTo({0, 0});
    appendArc(arc, {-radius, 0}, {radius, radius}, 0, 20 + 7 * round);
    const Affine place = Affine::translation({24, 24}) * Affine::rotation(37 * round);
    EXPECT_LE(distanceFromCairo({.path = arc, .toDevice = place, .pen = &pen}), kCurveError)
        << round;
  }
}

TEST(AgreementWithCairo, PolygonsCutToTheWindowAreTheSameFigure) {
  std::mt19937 random(6);
  for (int round = 0; round < 30; ++round) {
    const Pen pen = randomPen(random);
    const Path path = scribble(random, 5, 90, round % 2 == 0, round % 3 == 0);
    const Figure figure{path, kOverhanging, FillRule::NonZero, round % 4 == 0 ? nullptr : &pen};
    EXPECT_LE(largestDifference(rasterize(figure, kSeen),
                                drawnByCairo({polygonsWithin(figure, toRect(kSeen))})),
              kSamplingError)
        << round;
  }
}

double distanceToSegment(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 along = to - from;
  const double t = std::clamp((point - from).dot(along) / along.dot(along), 0.0, 1.0);
  return (point - from - along * t).length();
}

// Chords shorter than the pen is wide are where an outline could lose its inside.
TEST(AgreementWithDistance, ARoundPenCoversWhatIsWithinItsRadius) {
  std::mt19937 random(7);
  for (int round = 0; round < 150; ++round) {
    const bool closed = round % 2 == 0;
    const double side = 4 + round % 5 * 6;
    const Path path = transformed(scribble(random, 3 + round % 4, side, closed),
                                  Affine::translation({24 - side / 2, 24 - side / 2}));
    const Pen pen{3.0 + round % 11 * 2, Cap::Round, Join::Round};
    const Mask mask = rasterize({.path = path, .pen = &pen}, kSeen);
    const std::vector<Vec2>& points = path.points;
    for (int i = 0; i < std::ssize(mask.bytes); ++i) {
      const int row = i / mask.width;
      const Vec2 center{i % mask.width + 0.5, row + 0.5};
      double distance = 1e9;
      for (size_t to = closed ? 0 : 1; to < points.size(); ++to) {
        const Vec2 from = points[(to + points.size() - 1) % points.size()];
        distance = std::min(distance, distanceToSegment(center, from, points[to]));
      }
      if (std::abs(distance - pen.width / 2) < 0.8) continue;
      ASSERT_EQ(mask.bytes[i], distance < pen.width / 2 ? 255 : 0) << round << ", pixel " << i;
    }
  }
}

}  // namespace
}  // namespace offstage
