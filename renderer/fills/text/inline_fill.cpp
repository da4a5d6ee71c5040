#include "renderer/fills/text/inline_fill.hpp"

#include "renderer/fills/images/sprite_fill.hpp"
#include "renderer/fills/paints/paint_material.hpp"
#include "renderer/fills/shapes/figure_fill.hpp"
#include "renderer/fills/text/glyph_fill.hpp"
#include "renderer/path/outline.hpp"

namespace offstage::renderer {
namespace {

// Moves the edges of a layout's rectangles to whole pixels, and returns them in local space.
class EdgeSnapper {
 public:
  EdgeSnapper(const TextLayout& layout, const View& view)
      : toLocal_(glyphsToLocal(layout, view)),
        toDevice_(view.transform * toLocal_),
        level_(toDevice_.b == 0 && toDevice_.c == 0 && toDevice_.invertible()) {}

  // Neighbours meet without a seam.
  Rect box(const Rect& rect) const {
    if (!level_) return toLocal_.boundsOf(rect);
    return toLocal_.boundsOf(
        {column(rect.left), row(rect.top), column(rect.right), row(rect.bottom)});
  }

  // It has the same thickness, and the same distance from its glyphs, on every line.
  Rect line(const Rect& rect, double baseline) const {
    if (!level_) return toLocal_.boundsOf(rect);
    const double top = row(baseline) + wholeLength(rect.top - baseline, toDevice_.d);
    return toLocal_.boundsOf(
        {column(rect.left), top, column(rect.right), top + wholeSide(rect.height(), toDevice_.d)});
  }

  // It has the same size wherever it stands.
  Rect image(const Rect& rect) const {
    if (!level_) return toLocal_.boundsOf(rect);
    const Vec2 corner{column(rect.left), row(rect.bottom)};
    return toLocal_.boundsOf({corner.x, corner.y - wholeSide(rect.height(), toDevice_.d),
                              corner.x + wholeSide(rect.width(), toDevice_.a), corner.y});
  }

 private:
  static double nearest(double at, double scale, double offset) {
    return (std::floor(scale * at + offset + 0.5) - offset) / scale;
  }
  static double wholeLength(double length, double scale) {
    return std::round(length * scale) / scale;
  }
  // One that would vanish stays as faint as it is.
  static double wholeSide(double side, double scale) {
    const double whole = wholeLength(side, scale);
    return whole > 0 ? whole : side;
  }
  double column(double x) const { return nearest(x, toDevice_.a, toDevice_.e); }
  double row(double y) const { return nearest(y, toDevice_.d, toDevice_.f); }

  Affine toLocal_;
  Affine toDevice_;
  bool level_;
};

// A paint across `rect`, as if that were a drawable's box.
Material materialAcross(PaintContext& context, const protocol::Paint& paint, const Rect& rect,
                        View view) {
  view.transform = view.transform * Affine::translation({rect.left, rect.top});
  return materialOf(context, paint, {rect.width(), rect.height()}, view);
}

}  // namespace

void fillTextBackgrounds(PaintContext& context, const TextLayout& layout, const View& view) {
  if (layout.backgrounds.empty()) return;
  const EdgeSnapper snapper(layout, view);
  for (const PlacedBackground& background : layout.backgrounds) {
    const Rect rect = snapper.box(background.rect);
    if (rect.empty()) continue;
    fillBox(context, materialAcross(context, *background.fill, rect, view),
            boxOf(rect, background.radii, view), view);
  }
  context.recorder.endCommand();
}

void fillDecorations(PaintContext& context, const protocol::Text& text, const TextLayout& layout,
                     std::span<const PlacedDecoration> decorations, DecorationPass pass,
                     const View& view) {
  if (decorations.empty()) return;
  context.recorder.endCommand();
  const EdgeSnapper snapper(layout, view);
  for (const PlacedDecoration& piece : decorations) {
    const protocol::Span& span = text.spans[piece.span];
    const protocol::Style& style = span.style;
    const Box box{snapper.line(piece.rect, piece.baseline)};
    if (box.rect.empty()) continue;
    if (pass == DecorationPass::Strokes) {
      if (!style.stroke || style.pen.width == 0) continue;
      const Material material = materialOf(context, *style.stroke, layout.size, view);
      if (strokeBox(context, material, box, style.pen, view)) continue;
      const protocol::Path path = roundedRectPath(box.rect, {});
      fillFigure(context, material, {path, view.transform, protocol::FillRule::NonZero, &style.pen},
                 view.clip);
    } else if (piece.overGlyphs == (pass == DecorationPass::OverGlyphs)) {
      const protocol::Paint plain = piece.defaultFill;
      const auto& fill = span.decoration->fill ? span.decoration->fill : style.fill;
      fillBox(context, materialOf(context, fill ? *fill : plain, layout.size, view), box, view);
    }
  }
  context.recorder.endCommand();
}

void fillInlineImage(PaintContext& context, const protocol::Text& text, const TextLayout& layout,
                     const PlacedImage& image, const SourceImage& source, const View& view) {
  const Rect rect = EdgeSnapper(layout, view).image(image.rect);
  if (rect.empty()) return;
  const Rect pixels = toRect(source.size);
  const Affine upright = view.yUp ? Affine::flipping(rect.top + rect.bottom) : Affine{};
  const protocol::Span& span = text.spans[image.span];
  Material material(kWhite, view);
  if (span.image->filled && !view.silhouette) {
    material = materialOf(context, *span.style.fill, layout.size, view);
    material.state.program.channels = Channels::Alpha;
  }
  fillSprite(context, {source, pixels, upright * Affine::between(pixels, rect)}, {rect}, material,
             view);
}

}  // namespace offstage::renderer
