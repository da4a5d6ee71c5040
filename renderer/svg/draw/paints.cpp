#include "renderer/svg/draw/pixel_steps.hpp"

namespace offstage::renderer::svg {
namespace {

// In WorkMeter's units, for a pixel.
constexpr double kOpaqueWork = 0.05;
constexpr double kTranslucentWork = 0.3;
constexpr double kLinearWork = 2;
constexpr double kRadialWork = 4;
constexpr double kCopiedTileWork = 1;
constexpr double kResampledTileWork = 100;
constexpr double kTilePixelWork = 0.6;

// What is left of a gradient that is too thin to see.
WrittenPaint lastColorOf(const Gradient& gradient) {
  const Color color = gradient.stops->back().color;
  return {fmt::format("{}{:02x}", textOf(color), std::lround(255 * color.a)), kTranslucentWork};
}

WrittenPaint writeGradient(Page& page, const Gradient& g, const View& view,
                           const Affine& toElement) {
  const auto stops = static_cast<double>(g.stops->size());
  // cairo sorts the stops by insertion, and looks through them whenever a pixel passes one.
  page.count(1 + stops);
  page.job().charge(stops * stops / 8);
  // cairo works in fixed-point numbers. A long gradient is more precise, but nothing is painted if
  // any pixel lies too far from its start.
  constexpr double kLongestSpan = 1024;
  constexpr double kShortestSpan = 1.0 / 256;
  constexpr double kFarthest = 8192;
  const Rect painted = toRect(view.inTile ? view.visible : page.area()).inflated(1);
  const Rect around = view.toDevice.inverse().boundsOf(painted).moved(-g.from.x, -g.from.y);
  const double span = std::max({(g.to - g.from).length(), g.fromRadius, g.toRadius});
  const double k =
      std::min(kLongestSpan / span,
               kFarthest / std::max({-around.left, -around.top, around.right, around.bottom}));
  const Affine transform = toElement * Affine::translation(g.from) * Affine::scaling(1 / k, 1 / k);
  if (!(k * span >= kShortestSpan) || !isUsable(transform)) return lastColorOf(g);
  const Vec2 to = (g.to - g.from) * k;
  const int id = page.newId();
  if (g.radial) {
    page.write(R"(<radialGradient fx="0" fy="0" fr="{}" cx="{}" cy="{}" r="{}")", g.fromRadius * k,
               to.x, to.y, g.toRadius * k);
  } else {
    page.write(R"(<linearGradient x1="0" y1="0" x2="{}" y2="{}")", to.x, to.y);
  }
  constexpr std::array kSpreads{"pad", "reflect", "repeat"};
  page.write(R"( id="{}" gradientUnits="userSpaceOnUse" gradientTransform="{}" spreadMethod="{}">)",
             id, textOf(transform), kSpreads[static_cast<size_t>(g.spread)]);
  for (const auto& [offset, color] : *g.stops) {
    page.write(R"(<stop offset="{}" stop-color="{}" stop-opacity="{}"/>)", offset, textOf(color),
               color.a);
  }
  page.write("</{}Gradient>", g.radial ? "radial" : "linear");
  return {fmt::format("url(#{})", id), (g.radial ? kRadialWork : kLinearWork) + stops / 16};
}

// The pixels of a pattern that librsvg is to draw along one axis: a whole tile, unless that is far
// more than is seen.
struct TileAxis {
  TileAxis(double side, double scale, double seenFrom, double seenTo) {
    // librsvg draws nothing of a tile under a pixel long, which looks the same stretched.
    stretch = std::max(1.0, 1.5 / (side * scale));
    period = std::max(1.0, std::floor(side * scale + 1e-6));
    perUnit = period / (side * stretch);
    const double seen = std::ceil((seenTo - seenFrom) * perUnit) + 8;
    length = 2 * seen < period ? seen : period;
    if (length < period) first = std::floor(seenFrom * perUnit) - 4;
  }

  // Where the tiles that show start, from the first pixel. There are one or two.
  std::vector<double> starts() const {
    const double start = std::floor(first / period) * period - first;
    if (start + period >= length) return {start};
    return {start, start + period};
  }

  double stretch;
  double perUnit;
  double period;
  double length;
  double first = 0;
};

// librsvg rounds a tile's size down, so its rounding errors must not make that any less.
constexpr double kTileSlack = 1 + 1e-6;

// A pattern whose tile `writeTile` fills.
WrittenPaint writeTiled(Page& page, const PixelRect& tile, const Affine& tileToElement,
                        double workPerPixel, const std::function<void()>& writeTile) {
  page.job().charge(kTilePixelWork * tile.area());
  page.job().hold(8 * tile.area());
  const int id = page.newId();
  page.write(R"(<pattern id="{}" patternUnits="userSpaceOnUse" {} patternTransform="{}">)", id,
             attributesOf(toRect(tile)),
             textOf(tileToElement * Affine::scaling(kTileSlack, kTileSlack)));
  page.opened("pattern");
  writeTile();
  page.close();
  page.job().hold(-8 * tile.area());
  return {fmt::format("url(#{})", id), workPerPixel};
}

bool movesByWholePixels(const Affine& m) {
  const auto isWhole = [](double v) { return std::abs(v - std::round(v)) < 1e-3; };
  return m.b == 0 && m.c == 0 && std::abs(m.a - 1) < 1e-4 && std::abs(m.d - 1) < 1e-4 &&
         isWhole(m.e) && isWhole(m.f);
}

WrittenPaint writePattern(Page& page, const Pattern& pattern, const View& view,
                          const Affine& toElement) {
  const Affine& m = view.toDevice;
  // As librsvg works it out.
  const Vec2 scale{Vec2{m.a, m.c}.length(), Vec2{m.b, m.d}.length()};
  const Rect seen = m.inverse().boundsOf(toRect(view.visible));
  const TileAxis x(pattern.tile.width, scale.x, seen.left, seen.right);
  const TileAxis y(pattern.tile.height, scale.y, seen.top, seen.bottom);
  const Affine fromTile =
      Affine::scaling(1 / x.perUnit, 1 / y.perUnit) * Affine::translation({x.first, y.first});
  const PixelRect tile = roundOut({0, 0, x.length, y.length});
  if (tile.empty() || !isUsable(toElement * fromTile) || !isUsable(m * fromTile)) return {"none"};

  const Affine toPixels = Affine::scaling(x.perUnit * x.stretch, y.perUnit * y.stretch);
  const bool isWhole = x.length == x.period && y.length == y.period;
  const NodePtr content =
      isWhole ? pattern.content : makeNode(Cropped{pattern.content, toRect(pattern.tile)});
  const auto writeContent = [&](Page& on, bool inTile) {
    for (const double top : y.starts()) {
      for (const double left : x.starts()) {
        writeWithinDepth(
            on, content,
            {Affine::translation({left, top}) * toPixels, tile, view.penScale, inTile});
      }
    }
  };
  constexpr double kFewPixels = 32 * 32;
  const bool copies = movesByWholePixels(m * fromTile);
  if (copies || view.visible.area() <= kFewPixels) {
    return writeTiled(page, tile, toElement * fromTile,
                      copies ? kCopiedTileWork : kResampledTileWork,
                      [&] { writeContent(page, true); });
  }

  // librsvg is slow to resample a tile, so it is given one that holds all the visible pixels.
  Page own(page.job(), tile);
  writeContent(own, false);
  Raster all =
      repeatedOver(page.job(), {std::move(own).finish(), tile}, m * fromTile, view.visible);
  const Affine corner = Affine::translation({1.0 * all.area.left, 1.0 * all.area.top});
  const PixelRect whole = all.area = all.area.moved(-all.area.left, -all.area.top);
  return writeTiled(page, whole, toElement * m.inverse() * corner, kCopiedTileWork,
                    [&] { write(page, std::move(all), whole); });
}

}  // namespace

WrittenPaint writePaint(Page& page, const Paint& paint, const View& view,
                        const Affine& elementToDevice) {
  if (!paint.gradient && !paint.pattern)
    return {textOf(paint.color), paint.color.a == 1 ? kOpaqueWork : kTranslucentWork};
  const View own = view.under(paint.transform);
  if (!isUsable(own.toDevice))
    return paint.gradient ? lastColorOf(*paint.gradient) : WrittenPaint{"none"};
  const Affine toElement = elementToDevice.inverse() * own.toDevice;
  if (paint.gradient) return writeGradient(page, *paint.gradient, own, toElement);
  return writePattern(page, *paint.pattern, own, toElement);
}

}  // namespace offstage::renderer::svg
