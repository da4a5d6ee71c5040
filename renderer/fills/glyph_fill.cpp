#include "renderer/fills/glyph_fill.hpp"

#include "renderer/fills/figure_fill.hpp"
#include "renderer/fills/glyph_run.hpp"
#include "renderer/fills/paint_material.hpp"
#include "renderer/fills/sprite_fill.hpp"
#include "renderer/image/ops/resample.hpp"
#include "renderer/text/face.hpp"

namespace offstage::renderer {
namespace {

// Larger glyphs are rarely repeated, and are rasterised only where the clip shows them.
constexpr double kLargestCachedGlyph = 256;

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

class GlyphPainter {
 public:
  GlyphPainter(PaintContext& context, const protocol::Text& text, const TextLayout& layout,
               const View& view)
      : context_(context),
        text_(text),
        size_(layout.size),
        view_(view),
        toLocal_(glyphsToLocal(layout, view)),
        toDevice_(view.transform * toLocal_),
        scale_(std::max(toDevice_.axisScales().x, toDevice_.axisScales().y)) {}

  // All strokes go first, so that none covers a neighbour's fill.
  void paint(std::span<const PlacedGlyph> glyphs) {
    paintPass(glyphs, true);
    context_.recorder.endCommand();
    paintPass(glyphs, false);
  }

 private:
  void paintPass(std::span<const PlacedGlyph> glyphs, bool strokes) {
    for (const PlacedGlyph& glyph : glyphs) {
      const protocol::Style& style = text_.spans[glyph.span].style;
      if (isPicture(glyph)) {
        if (!strokes) paintPicture(glyph, style);
      } else if (!strokes) {
        paintOutline(glyph, materialFor(style.fill ? *style.fill : black_), nullptr);
      } else if (style.stroke && style.pen.width > 0) {
        paintOutline(glyph, materialFor(*style.stroke), &style.pen);
      }
    }
    run_.flush();
  }

  // Neighbouring glyphs mostly share a paint.
  const Material& materialFor(const protocol::Paint& paint) {
    if (std::exchange(lastPaint_, &paint) != &paint) {
      run_.flush();
      material_ = materialOf(context_, paint, size_, view_);
    }
    return material_;
  }

  void paintOutline(const PlacedGlyph& glyph, const Material& material, const protocol::Pen* pen) {
    const double pixels = (glyph.size + (pen != nullptr ? pen->width : 0)) * scale_;
    Vec2 origin = toDevice_.apply(glyph.origin);
    if (!view_.clip.rect.inflated(kGlyphReach * pixels)
             .contains({origin.x, origin.y, origin.x, origin.y})) {
      return;
    }
    // A level baseline goes on a pixel boundary, which keeps the text sharp.
    if (toDevice_.b == 0) origin.y = std::floor(origin.y + 0.5);
    Affine transform = toDevice_;
    transform.e = origin.x;
    transform.f = origin.y;
    if (pixels <= kLargestCachedGlyph && (pen == nullptr || pen->dash.empty())) {
      return run_.add(glyph, pen, transform, pixels);
    }
    run_.flush();
    const protocol::Path outline = glyphOutline(glyph);
    fillFigure(context_, material, {outline, transform, protocol::FillRule::NonZero, pen},
               view_.clip);
  }

  void paintPicture(const PlacedGlyph& glyph, const protocol::Style& style) {
    run_.flush();
    const GlyphPicture picture = glyphPicture(glyph);
    if (picture.bounds.empty()) return;
    const Rect source{0, 0, 1.0 * picture.size.width, 1.0 * picture.size.height};
    const Rect place = picture.bounds.moved(glyph.origin.x, glyph.origin.y);
    const Affine toLocal = toLocal_ * Affine::between(source, place);
    const Affine toDevice = view_.transform * toLocal;
    if (!toDevice.invertible() || !toDevice.boundsOf(source).overlaps(view_.clip.rect)) return;

    const SourceImage image{
        digestOf(glyph.face->digest(), glyph.index), picture.size,
        [&](const Rect& crop, PixelSize size) { return resample(picture.read(), crop, size); }};
    chargeReading(image.digest, source, toDevice);
    const bool emoji = picture.kind == GlyphPicture::Kind::Emoji;
    const bool onGrid = !emoji && makesWholePixels(toDevice);
    const bool blocky = onGrid && picture.kind == GlyphPicture::Kind::PixelArt;
    View view = view_;
    if (onGrid) view.transform = Affine::translation(toNearestPixel(toDevice)) * view.transform;
    fillSprite(
        context_,
        {image, source, toLocal, blocky ? protocol::Sampling::Nearest : protocol::Sampling::Smooth},
        {toLocal_.boundsOf(place)},
        emoji ? emojiMaterial(style) : materialFor(style.fill ? *style.fill : white_), view);
  }

  // An emoji keeps its own colours, and takes only the alpha of the fill.
  Material emojiMaterial(const protocol::Style& style) const {
    const Color* fill = style.fill ? std::get_if<Color>(&*style.fill) : nullptr;
    return {kWhite.faded(fill != nullptr ? fill->a : 1), view_};
  }

  // A picture is read once for each scale and, if it is too large to keep, for each part shown.
  void chargeReading(const Digest& picture, const Rect& source, const Affine& toDevice) {
    const Rect bounds = toDevice.boundsOf(source);
    Digest use = digestOf(picture, std::lround(std::min(bounds.width(), 1e9)),
                          std::lround(std::min(bounds.height(), 1e9)));
    if (std::max(bounds.width(), bounds.height()) > kLargestCachedGlyph) {
      use = digestOf(use, bounds, view_.clip.rect);
    }
    context_.work.chargeOnce(use, 4 * source.area(), "reading glyphs");
  }

  PaintContext& context_;
  const protocol::Text& text_;
  Size size_;
  const View& view_;
  Affine toLocal_;
  Affine toDevice_;
  double scale_;
  const protocol::Paint black_ = kBlack;
  const protocol::Paint white_ = kWhite;
  const protocol::Paint* lastPaint_ = nullptr;
  Material material_{kBlack};
  GlyphRun run_{context_, material_, view_.clip};
};

}  // namespace

void fillGlyphs(PaintContext& context, const protocol::Text& text, const TextLayout& layout,
                std::span<const PlacedGlyph> glyphs, const View& view) {
  GlyphPainter(context, text, layout, view).paint(glyphs);
}

}  // namespace offstage::renderer
