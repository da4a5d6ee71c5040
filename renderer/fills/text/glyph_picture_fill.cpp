#include "renderer/fills/text/glyph_picture_fill.hpp"

#include "renderer/fills/images/sprite_fill.hpp"
#include "renderer/fills/text/glyph_run.hpp"
#include "renderer/image/ops/resample.hpp"
#include "renderer/path/figure.hpp"

namespace offstage::renderer {
namespace {

constexpr int kPaintedPieceSide = 1024;

// True if each texel becomes a whole number of pixels.
bool makesWholePixels(const Affine& texelsToDevice) {
  const auto whole = [](double scale) {
    return scale > 0.5 && std::abs(scale - std::round(scale)) < 1e-6;
  };
  const Vec2 scales = texelsToDevice.axisScales();
  return texelsToDevice.keepsAxes() && whole(scales.x) && whole(scales.y);
}

// The bias rounds every glyph of a centred line the same way.
Vec2 toNearestPixel(const Affine& texelsToDevice) {
  const auto step = [](double v) { return std::floor(v + 0.5 + 1e-6) - v; };
  return {step(texelsToDevice.e), step(texelsToDevice.f)};
}

// A picture is read once for each scale and, if it is too large to keep, for each part shown.
void chargeReading(WorkMeter& work, const PictureOfGlyph& shown, const Rect& bounds,
                   const Clip& clip) {
  Digest use = digestOf(shown.digest, std::lround(std::min(bounds.width(), 1e9)),
                        std::lround(std::min(bounds.height(), 1e9)));
  if (std::max(bounds.width(), bounds.height()) > kLargestCachedGlyph) {
    use = digestOf(use, bounds, clip.rect);
  }
  work.chargeOnce(use, 4.0 * shown.picture.size.area() + shown.picture.work.total(),
                  "reading glyphs");
}

// `window` is counted from the pixel at `x`, `y`.
struct PaintedPiece {
  Affine fromEms;
  PixelRect window;
  int x = 0;
  int y = 0;
};

template <typename Paints>
void fillPaintedPiece(PaintContext& context, const Digest& glyph, const PaintedPiece& piece,
                      double work, const Paints& paints, Material material, const Clip& clip) {
  const auto& [sprite, slot] = context.atlas.sprite(
      digestOf(glyph, piece.fromEms, piece.window), work,
      [&] {
        return Sprite(paintColorGlyph(paints(), piece.fromEms, piece.window),
                      Sprite::Border::Transparent);
      },
      [&] { return glyph; });
  const PixelRect place = piece.window.moved(piece.x, piece.y);
  material.addImage(slot, Affine::translation({-1.0 * place.left, -1.0 * place.top}),
                    texelCenters(sprite->size()), Filter::Nearest);
  material.shortcuts.opaque &= sprite->opaque;
  context.recorder.fill(withBoundlessBox(material), sprite->ink.moved(place.left, place.top), clip);
}

}  // namespace

void fillGlyphPicture(PaintContext& context, const PictureOfGlyph& shown, const Affine& toLocal,
                      const Material& material, const View& view) {
  const GlyphPicture& picture = shown.picture;
  const Rect source = toRect(picture.size);
  const Rect place = picture.bounds.moved(shown.glyph.origin.x, shown.glyph.origin.y);
  const Affine texelsToLocal = toLocal * Affine::between(source, place);
  const Affine toDevice = view.transform * texelsToLocal;
  if (!toDevice.invertible() || !toDevice.boundsOf(source).overlaps(view.clip.rect)) return;

  const SourceImage image{shown.digest, picture.size, [&](const Rect& crop, PixelSize size) {
                            return resample(picture.read(), crop, size);
                          }};
  chargeReading(context.work, shown, toDevice.boundsOf(source), view.clip);
  const bool onGrid = !picture.keepsColors() && makesWholePixels(toDevice);
  const bool blocky = onGrid && picture.kind == GlyphPicture::Kind::PixelArt;
  View moved = view;
  if (onGrid) moved.transform = Affine::translation(toNearestPixel(toDevice)) * view.transform;
  fillSprite(context,
             {image, source, texelsToLocal,
              blocky ? protocol::Sampling::Nearest : protocol::Sampling::Smooth},
             {toLocal.boundsOf(place)}, material, moved);
}

void fillPaintedGlyph(PaintContext& context, const PictureOfGlyph& shown, Affine toDevice,
                      const Material& material, const Clip& clip, double surcharge) {
  const GlyphPicture& picture = shown.picture;
  const Affine scaling = Affine::scaling(shown.glyph.size, shown.glyph.size);
  const Rect bounds = toDevice.boundsOf(picture.bounds);
  const PixelRect visible = roundOut(bounds).intersected(roundOut(clip.rect));
  if (!(toDevice * scaling).invertible() || visible.empty()) return;

  // In pixels for each texel of the picture, whose cost is known without reading the glyph.
  const double scale = largestStretch(toDevice) * picture.bounds.width() / picture.size.width;
  if (scale * std::max(picture.size.width, picture.size.height) <= 2 * kLargestCachedGlyph) {
    toDevice.e -= visible.left;
    toDevice.f -= visible.top;
    const int x = visible.left + takeWholePixels(toDevice.e);
    const int y = visible.top + takeWholePixels(toDevice.f);
    const PaintedPiece whole{toDevice * scaling, roundOut(toDevice.boundsOf(picture.bounds)), x, y};
    return fillPaintedPiece(context, shown.digest, whole, surcharge * picture.work.scaledBy(scale),
                            picture.paints, material, clip);
  }
  context.work.charge(surcharge * picture.work.outlines, "reading glyphs");
  const ColorGlyph paints = picture.paints();
  for (int y = visible.top; y < visible.bottom; y += kPaintedPieceSide) {
    for (int x = visible.left; x < visible.right; x += kPaintedPieceSide) {
      const PaintedPiece piece{Affine::translation({-1.0 * x, -1.0 * y}) * toDevice * scaling,
                               {0, 0, std::min(visible.right - x, kPaintedPieceSide),
                                std::min(visible.bottom - y, kPaintedPieceSide)},
                               x,
                               y};
      fillPaintedPiece(
          context, shown.digest, piece,
          surcharge * workToPaint(paints, piece.fromEms, piece.window).total(),
          [&]() -> const ColorGlyph& { return paints; }, material, clip);
    }
  }
}

}  // namespace offstage::renderer
