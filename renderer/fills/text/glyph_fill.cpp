#include "renderer/fills/text/glyph_fill.hpp"

#include <unordered_map>

#include "renderer/fills/paints/paint_material.hpp"
#include "renderer/fills/shapes/figure_fill.hpp"
#include "renderer/fills/text/glyph_picture_fill.hpp"
#include "renderer/fills/text/glyph_run.hpp"
#include "renderer/fills/text/inline_fill.hpp"
#include "renderer/text/fonts/faces/face.hpp"

namespace offstage::renderer {
namespace {

// No readable text has more glyphs than this in a square as large as one of them.
constexpr size_t kMostGlyphsInOnePlace = 64;
constexpr double kLargestPiledGlyph = 1024;
constexpr double kShadingWorkPerPixel = 3;

const protocol::Pen* penOf(const protocol::Style& style) {
  return style.stroke && style.pen.width > 0 ? &style.pen : nullptr;
}

class GlyphPainter {
 public:
  GlyphPainter(PaintContext& context, const protocol::Text& text, const TextLayout& layout,
               const View& view)
      : context_(context),
        text_(text),
        layout_(layout),
        view_(view),
        toLocal_(glyphsToLocal(layout, view)),
        toDevice_(view.transform * toLocal_),
        scale_(toDevice_.largestAxisScale()) {}

  // All strokes go first, so that none covers a neighbour's fill.
  void paint(std::span<const PlacedGlyph> glyphs, std::span<const PlacedDecoration> decorations) {
    const auto decorate = [&](DecorationPass pass) {
      fillDecorations(context_, text_, layout_, decorations, pass, view_);
    };
    piled_ = arePiledUp(glyphs);
    if (piled_) run_.expectPile();
    decorate(DecorationPass::Strokes);
    paintPass(glyphs, true);
    context_.recorder.endCommand();
    decorate(DecorationPass::UnderGlyphs);
    paintPass(glyphs, false);
    decorate(DecorationPass::OverGlyphs);
  }

 private:
  double pixelsOf(const PlacedGlyph& glyph, const protocol::Pen* pen) const {
    return (glyph.size + (pen != nullptr ? pen->width : 0)) * scale_;
  }

  bool mayShow(Vec2 origin, double pixels) const {
    return view_.clip.rect.inflated(kGlyphReach * pixels)
        .contains({origin.x, origin.y, origin.x, origin.y});
  }

  // Small filled glyphs do not count: they are cheap however they lie.
  bool arePiledUp(std::span<const PlacedGlyph> glyphs) const {
    if (glyphs.size() <= kMostGlyphsInOnePlace) return false;
    std::unordered_map<Digest, size_t, Digest::Hash> counts;
    return std::ranges::any_of(glyphs, [&](const PlacedGlyph& glyph) {
      const protocol::Pen* pen = penOf(text_.spans[glyph.span].style);
      const double pixels = pixelsOf(glyph, pen);
      if (pen == nullptr && pixels <= kLargestJoinedGlyph) return false;
      if (!mayShow(toDevice_.apply(glyph.origin), pixels)) return false;
      const double side = std::exp2(std::floor(std::log2(pixels / scale_)));
      const Digest square =
          digestOf(side, std::floor(glyph.origin.x / side), std::floor(glyph.origin.y / side));
      return ++counts[square] > kMostGlyphsInOnePlace;
    });
  }

  void paintPass(std::span<const PlacedGlyph> glyphs, bool strokes) {
    for (const PlacedGlyph& glyph : glyphs) {
      const protocol::Style& style = text_.spans[glyph.span].style;
      if (strokes) {
        const protocol::Pen* pen = penOf(style);
        if (pen != nullptr && !isPicture(glyph))
          paintOutline(glyph, materialFor(*style.stroke), pen);
      } else if (isPicture(glyph)) {
        paintPicture(glyph, style);
      } else {
        paintOutline(glyph, materialFor(style.fill ? *style.fill : black_), nullptr);
      }
    }
    run_.flush();
  }

  // Neighbouring glyphs mostly share a paint.
  const Material& materialFor(const protocol::Paint& paint) {
    if (std::exchange(lastPaint_, &paint) != &paint) {
      run_.flush();
      material_ = materialOf(context_, paint, layout_.size, view_);
    }
    return material_;
  }

  // From around the glyph's origin. A level baseline goes on a pixel boundary, which keeps the text
  // sharp.
  Affine toDeviceAt(const PlacedGlyph& glyph) const {
    const Vec2 origin = toDevice_.apply(glyph.origin);
    Affine transform = toDevice_;
    transform.e = origin.x;
    transform.f = toDevice_.b == 0 ? std::floor(origin.y + 0.5) : origin.y;
    return transform;
  }

  void paintOutline(const PlacedGlyph& glyph, const Material& material, const protocol::Pen* pen) {
    const double pixels = pixelsOf(glyph, pen);
    const Affine transform = toDeviceAt(glyph);
    if (!mayShow({transform.e, transform.f}, pixels)) return;
    if (piled_ ? pixels <= kLargestPiledGlyph
               : pixels <= kLargestCachedGlyph && (pen == nullptr || pen->dash.empty())) {
      return run_.add(glyph, pen, transform, pixels);
    }
    run_.flush();
    context_.work.charge(surcharge() * workToReadOutline(glyph), "reading glyphs");
    const protocol::Path outline = glyphOutline(glyph);
    const Figure figure{outline, transform, protocol::FillRule::NonZero, pen};
    if (piled_) {
      const PixelRect window = roundOut(deviceBounds(figure).intersected(view_.clip.rect));
      context_.work.charge(rasterWork(figure, window), kPilingGlyphs);
      chargePile(kShadingWorkPerPixel * window.area());
    }
    fillFigure(context_, material, figure, view_.clip);
  }

  void paintPicture(const PlacedGlyph& glyph, const protocol::Style& style) {
    run_.flush();
    // A glyph with colours of its own takes the fill's alpha, and its hue only where it asks to.
    const Color* solid = style.fill ? std::get_if<Color>(&*style.fill) : nullptr;
    const Color fill = solid != nullptr ? *solid : kBlack;
    const Color foreground{fill.r, fill.g, fill.b, 1};
    PictureOfGlyph shown{glyph, glyphPicture(glyph, foreground),
                         digestOf(glyph.face->digest(), glyph.index)};
    const GlyphPicture& picture = shown.picture;
    if (picture.bounds.empty()) return;
    if (picture.paints) shown.digest = digestOf(shown.digest, foreground);
    const Material material = picture.keepsColors()
                                  ? Material(kWhite.faded(fill.a), view_)
                                  : materialFor(style.fill ? *style.fill : white_);
    const Affine transform = toDeviceAt(glyph);
    if (piled_) {
      chargePile(kShadingWorkPerPixel *
                 transform.boundsOf(picture.bounds).intersected(view_.clip.rect).area());
    }
    if (picture.kind == GlyphPicture::Kind::Painted && !view_.silhouette) {
      fillPaintedGlyph(context_, shown, transform, material, view_.clip, surcharge());
    } else {
      fillGlyphPicture(context_, shown, toLocal_, material, view_);
    }
  }

  double surcharge() const { return piled_ ? kPileSurcharge : 1; }
  // For work that is charged once more where it is done.
  void chargePile(double work) { context_.work.charge((kPileSurcharge - 1) * work, kPilingGlyphs); }

  PaintContext& context_;
  const protocol::Text& text_;
  const TextLayout& layout_;
  const View& view_;
  Affine toLocal_;
  Affine toDevice_;
  double scale_;
  bool piled_ = false;
  const protocol::Paint black_ = kBlack;
  const protocol::Paint white_ = kWhite;
  const protocol::Paint* lastPaint_ = nullptr;
  Material material_{kBlack};
  GlyphRun run_{context_, material_, view_.clip};
};

}  // namespace

void fillGlyphs(PaintContext& context, const protocol::Text& text, const TextLayout& layout,
                std::span<const PlacedGlyph> glyphs, std::span<const PlacedDecoration> decorations,
                const View& view) {
  GlyphPainter(context, text, layout, view).paint(glyphs, decorations);
}

}  // namespace offstage::renderer
