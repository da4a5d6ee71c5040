#include "renderer/effects/clamped_blur.hpp"

#include <utility>

#include "renderer/effects/blur.hpp"
#include "renderer/effects/cell_grid.hpp"

namespace offstage::renderer {
namespace {

struct ContentEdge {
  double place;
  int firstWholePixel;  // A pixel that the edge runs through is faint, and must not be extended.
};

// For a left or a top side. Ink tells an edge's place within a pixel, but may also lie well outside
// what was drawn.
ContentEdge contentEdgeOf(int drawn, double inked) {
  constexpr double kRoundingError = 1e-4;
  const double inside = inked - drawn;
  if (!(inside > -kRoundingError && inside < 2)) return {1.0 * drawn, drawn + 1};
  return {inked, static_cast<int>(std::ceil(inked - kRoundingError))};
}

struct ContentBox {
  Rect edges;
  PixelRect whole;
};

ContentBox contentBoxOf(const PixelRect& drawn, const Rect& inked) {
  const ContentEdge left = contentEdgeOf(drawn.left, inked.left);
  const ContentEdge top = contentEdgeOf(drawn.top, inked.top);
  const ContentEdge right = contentEdgeOf(-drawn.right, -inked.right);
  const ContentEdge bottom = contentEdgeOf(-drawn.bottom, -inked.bottom);
  const PixelRect whole{left.firstWholePixel, top.firstWholePixel, -right.firstWholePixel,
                        -bottom.firstWholePixel};
  if (whole.empty()) return {toRect(drawn), drawn};
  return {{left.place, top.place, -right.place, -bottom.place}, whole};
}

// The first step towards `scale`, with so wide a margin that the outermost texels at that scale
// hold nothing but the edge.
Surface withExtendedEdges(PaintContext& context, TextureId content, const PixelRect& whole,
                          int scale) {
  const PixelRect bounds = context.recorder.frame().textures[content].bounds;
  if (scale == 1 && whole == bounds) return {content};
  const int step = std::min(scale, 2);
  const PixelRect region = scaledOut(scaledOut(whole, 1.0 / scale).inflated(1), 1.0 * scale / step);
  const Vec2 origin{-1.0 * bounds.left, -1.0 * bounds.top};
  Material material(kWhite);
  material.addImage({content}, Affine::translation(origin) * Affine::scaling(step, step),
                    toRect(whole).inflated(-0.5).moved(origin.x, origin.y), Filter::Bilinear);
  material.shortcuts.opaque = false;
  context.recorder.beginPainting(region, step);
  context.recorder.fill(material, region, {toRect(region)});
  return {context.recorder.endPainting(), step};
}

}  // namespace

void paintClampedBlur(PaintContext& context, double sigma, const View& view,
                      const PaintStep& paint) {
  // Turned content is painted and blurred upright, and the result is turned.
  View upright = view;
  View placed = viewOfComposite(view);
  placed.transform = {};
  if (!view.transform.keepsAxes()) {
    const double scale = std::sqrt(std::abs(view.transform.determinant()));
    upright.transform = Affine::scaling(scale, scale);
    placed.transform = view.transform * upright.transform.inverse();
  }
  const Affine toUpright = placed.transform.inverse();
  const Rect visible = toUpright.boundsOf(view.clip.rect).inflated(1);
  const PixelRect region =
      view.clip.rect.empty() ? PixelRect{} : roundOut(visible.inflated(blurReach(sigma)));

  const std::optional<Rect> outer = std::exchange(context.inked, Rect{});
  const TextureId content = paintOffscreen(context, region, 0, upright, paint);
  const Rect inked = std::exchange(context.inked, outer).value_or(Rect{});
  if (content == kNoTexture) return;

  const ContentBox box = contentBoxOf(context.recorder.frame().textures[content].bounds, inked);
  const Surface extended = withExtendedEdges(context, content, box.whole, scaleForBlur(sigma));
  const Surface blurred = blur(context, extended, sigma, BlurEdge::Extend, visible);
  if (blurred.texture == kNoTexture) return;
  const PixelRect bounds = context.recorder.frame().textures[blurred.texture].bounds;
  const Affine toTexels = Affine::translation({-1.0 * bounds.left, -1.0 * bounds.top}) *
                          Affine::scaling(1.0 / blurred.scale, 1.0 / blurred.scale) * toUpright;
  Material material(kWhite, placed);
  material.addImage({blurred.texture}, toTexels, texelCenters(sizeOf(bounds)), Filter::Bilinear);
  material.shortcuts.opaque = false;
  fillBox(context, material, {box.edges}, placed);
}

}  // namespace offstage::renderer
