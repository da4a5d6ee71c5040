#include "renderer/path/rasterizer.hpp"

#include <cairo.h>
#include <fmt/core.h>

#include <cstring>
#include <memory>

#include "protocol/base/assert.hpp"
#include "protocol/base/error.hpp"
#include "renderer/path/far_figure.hpp"
#include "renderer/path/figure.hpp"
#include "renderer/path/thin_stroke.hpp"

namespace offstage::renderer {
namespace {

void tracePath(cairo_t* cairo, const protocol::Path& path, const Affine& toMask) {
  const Vec2* next = path.points.data();
  for (const protocol::Path::Verb verb : path.verbs) {
    if (verb == protocol::Path::Verb::Close) {
      cairo_close_path(cairo);
      continue;
    }
    const Vec2 first = toMask.apply(*next++);
    if (verb == protocol::Path::Verb::Move) {
      cairo_move_to(cairo, first.x, first.y);
    } else if (verb == protocol::Path::Verb::Line) {
      cairo_line_to(cairo, first.x, first.y);
    } else {
      const Vec2 second = toMask.apply(*next++);
      const Vec2 to = toMask.apply(*next++);
      cairo_curve_to(cairo, first.x, first.y, second.x, second.y, to.x, to.y);
    }
  }
}

// cairo cuts a path of upright lines into boxes, as many as the square of their number. One slanted
// line out of sight sends it to the scan converter, whose cost rasterWork() knows.
void avoidBoxTessellation(cairo_t* cairo, const Figure& figure) {
  constexpr size_t kFewSegments = 256;
  if (figure.path.verbs.size() <= kFewSegments) return;
  const double outside = -2 * penRadius(figure) - 2;
  cairo_move_to(cairo, outside, outside);
  cairo_line_to(cairo, outside - 1, outside - 1);
}

void setPen(cairo_t* cairo, const protocol::Pen& pen, const Affine& m) {
  constexpr std::array kCaps{CAIRO_LINE_CAP_BUTT, CAIRO_LINE_CAP_ROUND, CAIRO_LINE_CAP_SQUARE};
  constexpr std::array kJoins{CAIRO_LINE_JOIN_MITER, CAIRO_LINE_JOIN_ROUND, CAIRO_LINE_JOIN_BEVEL};
  // Longer than any path that fits cairo's range, yet safe to add up.
  constexpr double kLongestDash = 1e15;

  // The pen is measured in pixels, because cairo's tolerances assume a scale near 1.
  const double scale = largestStretch(m);
  const cairo_matrix_t shape{m.a / scale, m.b / scale, m.c / scale, m.d / scale, 0, 0};
  cairo_set_matrix(cairo, &shape);
  cairo_set_line_width(cairo, pen.width * scale);
  cairo_set_line_cap(cairo, kCaps[static_cast<size_t>(pen.cap)]);
  cairo_set_line_join(cairo, kJoins[static_cast<size_t>(pen.join)]);
  cairo_set_miter_limit(cairo, pen.miterLimit);
  std::vector<double> dash = pen.dash;
  for (double& length : dash) length = std::min(length * scale, kLongestDash);
  cairo_set_dash(cairo, dash.data(), static_cast<int>(dash.size()), 0);
}

void paintFigure(cairo_t* cairo, const Figure& figure, const PixelRect& window) {
  const Affine toMask = Affine::translation({-1.0 * window.left, -1.0 * window.top});
  tracePath(cairo, figure.path, toMask * figure.toDevice);
  avoidBoxTessellation(cairo, figure);
  cairo_set_tolerance(cairo, kFlatness);
  if (figure.pen) {
    setPen(cairo, *figure.pen, figure.toDevice);
    cairo_stroke(cairo);
  } else {
    if (figure.fillRule == protocol::FillRule::EvenOdd)
      cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_fill(cairo);
  }
}

Mask rasterizeWithCairo(const Figure& figure, const PixelRect& window) {
  const int stride = (window.width() + 3) / 4 * 4;
  // cairo writes straight into the mask.
  OFFSTAGE_ASSERT(stride >= cairo_format_stride_for_width(CAIRO_FORMAT_A8, window.width()));
  Mask mask({stride, window.height()});
  const std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)> surface(
      cairo_image_surface_create_for_data(mask.bytes.data(), CAIRO_FORMAT_A8, window.width(),
                                          window.height(), stride),
      cairo_surface_destroy);
  const std::unique_ptr<cairo_t, void (*)(cairo_t*)> cairo(cairo_create(surface.get()),
                                                           cairo_destroy);
  paintFigure(cairo.get(), figure, window);
  if (const cairo_status_t status = cairo_status(cairo.get()); status != CAIRO_STATUS_SUCCESS) {
    throw Error(ErrorCode::LimitExceeded,
                fmt::format("a path that covers {}x{} pixels cannot be drawn: {}", window.width(),
                            window.height(), cairo_status_to_string(status)));
  }
  cairo_surface_finish(surface.get());

  // cairo pads its rows, and a Mask has no gaps.
  mask.width = window.width();
  for (int y = 1; y < mask.height && stride != mask.width; ++y) {
    std::memmove(mask.row(y), &mask.bytes[static_cast<size_t>(y) * stride], mask.stride());
  }
  mask.bytes.resize(mask.size().area());
  return mask;
}

}  // namespace

Mask rasterize(const Figure& figure, const PixelRect& window) {
  if (window.empty()) return {};
  if (!canCover(figure)) return Mask(sizeOf(window));
  if (suitsCairo(figure, window)) {
    if (isThinStroke(figure)) return rasterizeThinStroke(figure, window);
    // Only our own stroker joins dashes.
    if (!capsCloseFineDashes(figure)) return rasterizeWithCairo(figure, window);
  }
  const protocol::Path polygons = polygonsWithin(figure, toRect(window));
  return rasterizeWithCairo(
      {polygons, {}, figure.pen ? protocol::FillRule::NonZero : figure.fillRule}, window);
}

}  // namespace offstage::renderer
