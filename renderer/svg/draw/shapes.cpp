#include <numeric>

#include "renderer/path/figure.hpp"
#include "renderer/path/outline.hpp"
#include "renderer/path/polygons.hpp"
#include "renderer/svg/draw/path_work.hpp"
#include "renderer/svg/draw/simpler_shapes.hpp"
#include "renderer/svg/draw/writers.hpp"

namespace offstage::renderer::svg {
namespace {

// A shape's fill, or its stroke.
struct PaintedFigure {
  Figure figure;
  const Paint& paint;
  PixelRect pixels;
  double dashOffset = 0;
};

// Dashes far finer than a pixel look like a fainter solid line.
void blendFineDashes(Stroke& stroke, double scale) {
  constexpr double kFinestPeriod = 0.1;
  std::vector<double>& dash = stroke.pen.dash;
  const double period = std::reduce(dash.begin(), dash.end());
  if (dash.empty() || period * scale > kFinestPeriod) return;
  const double cap = stroke.pen.cap == protocol::Cap::Butt ? 0 : stroke.pen.width;
  double inked = 0;
  for (size_t i = 0; i + 1 < dash.size(); i += 2) inked += dash[i] + std::min(cap, dash[i + 1]);
  stroke.paint.color = stroke.paint.color.faded(inked / period);
  dash.clear();
}

void writePen(Page& page, const protocol::Pen& pen, double dashOffset) {
  constexpr std::array kCaps{"butt", "round", "square"};
  constexpr std::array kJoins{"miter", "round", "bevel"};
  page.write(
      R"( stroke-width="{}" stroke-linecap="{}" stroke-linejoin="{}" stroke-miterlimit="{}")",
      pen.width, kCaps[static_cast<size_t>(pen.cap)], kJoins[static_cast<size_t>(pen.join)],
      pen.miterLimit);
  if (pen.dash.empty()) return;
  page.count(0, 20 * static_cast<double>(pen.dash.size()));
  page.write(R"( stroke-dashoffset="{}" stroke-dasharray="{})", dashOffset, pen.dash.front());
  for (size_t i = 1; i < pen.dash.size(); ++i) page.write(" {}", pen.dash[i]);
  page.write("\"");
}

// Defines the paint, and charges for painting the figure.
std::string definePaint(Page& page, const PaintedFigure& painted, const View& view,
                        const Affine& elementToDevice) {
  const WrittenPaint paint =
      writePaint(page, painted.paint, view.showing(painted.pixels), elementToDevice);
  if (page.job().isDryRun()) {
    page.job().charge(scanningWork(painted.figure, painted.pixels) +
                      paint.workPerPixel * coveredPixels(painted.figure, painted.pixels));
  }
  return paint.value;
}

// Writes figures that share a path and a transform, as one element.
void writeFigures(Page& page, std::span<const PaintedFigure> figures, bool smooth,
                  const View& view) {
  const Figure& first = figures.front().figure;
  std::vector<std::string> paints;
  for (const PaintedFigure& painted : figures)
    paints.push_back(definePaint(page, painted, view, first.toDevice));
  startPath(page, first.path, first.toDevice);
  if (first.pen != nullptr) page.write(R"( fill="none")");
  if (first.fillRule == protocol::FillRule::EvenOdd) page.write(R"( fill-rule="evenodd")");
  for (size_t i = 0; i < figures.size(); ++i) {
    const PaintedFigure& painted = figures[i];
    const char* name = painted.figure.pen != nullptr ? "stroke" : "fill";
    page.write(R"( {}="{}")", name, paints[i]);
    if (painted.paint.color.a < 1) page.write(R"( {}-opacity="{}")", name, painted.paint.color.a);
    if (page.job().isDryRun()) page.job().charge(measuringWork(painted.figure));
    if (painted.figure.pen != nullptr) writePen(page, *painted.figure.pen, painted.dashOffset);
  }
  page.write("{}/>", smooth ? "" : R"( shape-rendering="crispEdges")");
}

bool goesAsPath(const PaintedFigure& painted, const Page& page, const View& view) {
  return painted.dashOffset != 0 ||
         suitsCairo(painted.figure, view.inTile ? view.visible : page.area());
}

// Beyond cairo's range, only the part that shows is written, as polygons.
void writeAsPolygons(Page& page, const PaintedFigure& painted, bool smooth, const View& view) {
  const std::string paint = definePaint(page, painted, view, {});
  page.count(0, 2 * scanningWork(painted.figure, painted.pixels) / 40);
  if (page.job().isDryRun()) return page.count(1);
  startPath(page, polygonsWithin(painted.figure, toRect(painted.pixels)), {});
  const bool evenOdd = painted.figure.fillRule == protocol::FillRule::EvenOdd;
  page.write(R"( fill="{}" fill-opacity="{}" fill-rule="{}" shape-rendering="{}"/>)", paint,
             painted.paint.color.a, evenOdd ? "evenodd" : "nonzero",
             smooth ? "auto" : "crispEdges");
}

// Such as a chart of noisy data, which librsvg would take minutes to measure whole.
bool isDenseLine(const PaintedFigure& painted) {
  constexpr double kManyOverlaps = 300'000;
  const Figure& figure = painted.figure;
  return figure.pen != nullptr && figure.pen->dash.empty() && !painted.paint.pattern &&
         !painted.paint.gradient && figure.path.verbs.size() > 500 &&
         overlapsOf(figure) > kManyOverlaps;
}

}  // namespace

void startPath(Page& page, const protocol::Path& path, const Affine& toDevice) {
  constexpr double kBytesPerPoint = 20;
  page.count(1, kBytesPerPoint * static_cast<double>(path.points.size()));
  if (page.job().isDryRun()) return;
  // To a ten-thousandth of a pixel, which keeps the numbers short.
  const double grid = std::pow(10, std::ceil(std::log10(largestStretch(toDevice))) + 4);
  page.write(R"(<path transform="{}" d=")", textOf(toDevice));
  const Vec2* next = path.points.data();
  for (const protocol::Path::Verb verb : path.verbs) {
    constexpr int kPointsOfVerb[] = {1, 1, 3, 0};
    page.write("{}", "MLCZ"[static_cast<int>(verb)]);
    for (int i = 0; i < kPointsOfVerb[static_cast<int>(verb)]; ++i, ++next) {
      page.write("{} {} ", std::round(next->x * grid) / grid, std::round(next->y * grid) / grid);
    }
  }
  page.write("\"");
}

void write(Page& page, const Shape& shape, const View& view) {
  const protocol::Path& path = shape.outline->path;
  page.job().charge(kWorkPerWrittenPoint * static_cast<double>(path.points.size()));
  std::optional<PaintedFigure> fill;
  if (const PixelRect inside = view.pixelsOf(shape.outline->bounds);
      shape.fill && !inside.empty()) {
    fill.emplace(PaintedFigure{{path, view.toDevice, shape.rule}, *shape.fill, inside});
  }
  Stroke stroke;
  protocol::Path moved;
  std::optional<PaintedFigure> line;
  if (shape.stroke) {
    stroke = *shape.stroke;
    const Affine pen =
        stroke.scales ? view.toDevice : Affine::scaling(view.penScale.x, view.penScale.y);
    if (!stroke.scales) moved = renderer::transformed(path, pen.inverse() * view.toDevice);
    blendFineDashes(stroke, largestStretch(pen));
    // A thin line without anti-aliasing would come and go, so it is made fainter instead.
    if (const double pixel = 1 / largestStretch(pen); !shape.smooth && stroke.pen.width < pixel) {
      stroke.paint.color = stroke.paint.color.faded(stroke.pen.width / pixel);
      stroke.pen.width = pixel;
    }
    const Figure figure{stroke.scales ? path : moved, pen, {}, &stroke.pen};
    const PixelRect pixels = roundOut(deviceBounds(figure)).intersected(view.visible);
    if (!pixels.empty())
      line.emplace(PaintedFigure{figure, stroke.paint, pixels, stroke.dashOffset});
  }
  const NodePtr tile = fill ? asClippedTile(shape) : nullptr;
  const NodePtr pieces = line && isDenseLine(*line) ? inPieces(shape) : nullptr;
  if (fill && line && !tile && !pieces && stroke.scales && !shape.strokeFirst &&
      goesAsPath(*fill, page, view) && goesAsPath(*line, page, view)) {
    return writeFigures(page, std::array{*fill, *line}, shape.smooth, view);
  }
  for (const std::optional<PaintedFigure>* painted :
       {shape.strokeFirst ? &line : &fill, shape.strokeFirst ? &fill : &line}) {
    if (!*painted || !canCover((*painted)->figure)) continue;
    if (const NodePtr& simpler = painted == &fill ? tile : pieces) {
      writeWithinDepth(page, simpler, view);
    } else if (goesAsPath(**painted, page, view)) {
      writeFigures(page, {&**painted, 1}, shape.smooth, view);
    } else {
      writeAsPolygons(page, **painted, shape.smooth, view);
    }
  }
}

}  // namespace offstage::renderer::svg
