#include "renderer/fills/shapes/qr_fill.hpp"

#include "renderer/fills/shapes/figure_fill.hpp"
#include "renderer/record/polygon.hpp"

namespace offstage::renderer {
namespace {

// Below this many pixels, modules that differ by a pixel are too uneven for a reader.
constexpr double kSmallestUnevenModule = 3;

// Makes small modules a whole number of pixels, round the same centre.
Affine withEvenModules(Affine toDevice, int modules) {
  const Vec2 middle{modules / 2.0, modules / 2.0};
  const Vec2 center = toDevice.apply(middle);
  for (double* step : {&toDevice.a, &toDevice.b, &toDevice.c, &toDevice.d}) {
    const double pixels = std::abs(*step) + 1e-6;
    if (pixels >= 1 && pixels < kSmallestUnevenModule) {
      *step = std::copysign(std::floor(pixels), *step);
    }
  }
  return Affine::translation(center - toDevice.apply(middle)) * toDevice;
}

}  // namespace

void fillQrCode(PaintContext& context, const Material& material, const QrSymbol& symbol, int quiet,
                const Rect& square, const View& view) {
  if (square.empty() || symbol.runs.empty()) return;
  const int modules = symbol.side + 2 * quiet;
  const Affine flip = view.yUp ? Affine::flipping(modules) : Affine{};
  Affine toDevice =
      view.transform * Affine::between(toRect(PixelRect{0, 0, modules, modules}), square) * flip;
  const bool upright = toDevice.keepsAxes();
  if (upright) toDevice = withEvenModules(toDevice, modules);
  // A little over a half, so that rounding error cannot send equal halves different ways.
  const auto snap = [&](double at) { return upright ? std::floor(at + 0.5001) : at; };

  context.work.charge(20.0 * static_cast<double>(symbol.runs.size()), "drawing QR codes");
  protocol::Path path;
  for (const PixelRect& run : symbol.runs) {
    std::array<Vec2, 4> corners = cornersOf(toRect(run.moved(quiet, quiet)), toDevice);
    for (Vec2& corner : corners) corner = {snap(corner.x), snap(corner.y)};
    path.moveTo(corners[0]);
    for (const Vec2 corner : std::span(corners).subspan(1)) path.lineTo(corner);
    path.close();
  }
  fillFigure(context, material, {path, {}}, view.clip);
}

}  // namespace offstage::renderer
