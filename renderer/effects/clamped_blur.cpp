#include "renderer/effects/clamped_blur.hpp"

#include <utility>

#include "renderer/effects/blur/blur.hpp"
#include "renderer/effects/blur/cell_grid.hpp"
#include "renderer/record/polygon.hpp"
#include "renderer/record/surface.hpp"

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
  if (inside <= -kRoundingError || inside >= 2) return {1.0 * drawn, drawn + 1};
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

// Records the first step towards a blur's scale, with so wide a margin that the outermost texels at
// that scale hold nothing but the content's edge.
class EdgeExtender {
 public:
  EdgeExtender(PaintContext& context, TextureId content, const PixelRect& whole, int scale)
      : recorder_(context.recorder),
        content_(content),
        whole_(whole),
        step_(std::min(scale, 2)),
        region_(scaledOut(scaledOut(whole, 1.0 / scale).inflated(1), 1.0 * scale / step_)),
        margin_(2 * scale + 2) {}

  Surface extend(const Box& shape) const {
    recorder_.beginPainting(region_, step_);
    recorder_.fill(materialThrough({}), region_, {toRect(region_)});
    std::vector<Wedge> wedges;
    for (int corner = 0; corner < 4; ++corner) addWedges(shape, corner, wedges);
    Material eraser(kBlack);
    eraser.state.compositing = Compositing::Erase;
    eraser.shortcuts.opaque = false;
    for (const Wedge& wedge : wedges) recorder_.fill(eraser, wedge.corners, {toRect(region_)});
    for (const Wedge& wedge : wedges) {
      recorder_.fill(materialThrough(wedge.ontoChord), wedge.corners, {toRect(region_)});
    }
    return {recorder_.endPainting(), step_};
  }

 private:
  // What lies beyond one of the chords that run just inside a round corner.
  struct Wedge {
    std::array<Vec2, 4> corners;
    Affine ontoChord;
  };

  // A pixel shows the content at the place that `map` takes it to.
  Material materialThrough(const Affine& map) const {
    const PixelRect bounds = recorder_.frame().textures[content_].bounds;
    const Vec2 origin{-1.0 * bounds.left, -1.0 * bounds.top};
    Material material(kWhite);
    material.addImage({content_}, Affine::translation(origin) * map * Affine::scaling(step_, step_),
                      toRect(whole_).inflated(-0.5).moved(origin.x, origin.y), Filter::Bilinear);
    material.shortcuts.opaque = false;
    return material;
  }

  void addWedges(const Box& shape, int corner, std::vector<Wedge>& wedges) const {
    const double radius = shape.radii[corner];
    if (radius == 0) return;
    const Vec2 out{corner == 1 || corner == 2 ? 1.0 : -1.0, corner < 2 ? -1.0 : 1.0};
    const Vec2 center = cornersOf(shape.rect, {})[corner] - out * radius;
    const auto towards = [&](double angle) {
      return Vec2{out.x * std::cos(angle), out.y * std::sin(angle)};
    };
    const int chords = static_cast<int>(std::min(std::ceil(std::sqrt(radius)), kMostChords));
    const double turn = std::numbers::pi / 2 / chords;
    const double near = std::max(radius - kFaintRim, 0.0);
    const double far = 2 * (radius + margin_);
    for (int chord = 0; chord < chords; ++chord) {
      const Vec2 first = towards(chord * turn);
      const Vec2 last = towards((chord + 1) * turn);
      const Vec2 normal = towards((chord + 0.5) * turn);
      const Vec2 foot = normal * normal.dot(center + first * near);
      const Affine ontoChord{normal.y * normal.y,
                             -normal.x * normal.y,
                             -normal.x * normal.y,
                             normal.x * normal.x,
                             foot.x,
                             foot.y};
      std::array beyond{first * near, first * far, last * far, last * near};
      for (Vec2& point : beyond) point = (center + point) * (1.0 / step_);
      wedges.push_back({beyond, ontoChord});
    }
  }

  static constexpr double kMostChords = 64;
  static constexpr double kFaintRim = 1.5;  // Anti-aliasing, and the filter that reads it.

  Recorder& recorder_;
  TextureId content_;
  PixelRect whole_;
  int step_;
  PixelRect region_;
  double margin_;  // How far the region may reach beyond the content, in frame pixels.
};

// The box to cut the result to.
Box shapeOfContent(const Rect& edges, const InkedBox& inked) {
  const std::optional<InkedBox::Rounded>& rounded = inked.rounded();
  // An image may be smaller than its box.
  if (!rounded || !edges.inflated(1).contains(inked.bounds())) return {edges};
  return {rounded->rect, rounded->radii};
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

  const std::optional<InkedBox> outer = std::exchange(context.inked, InkedBox{});
  const TextureId content = paintOffscreen(context, region, 0, upright, paint);
  const InkedBox inked = std::exchange(context.inked, outer).value_or(InkedBox{});
  if (content == kNoTexture) return;

  const ContentBox box =
      contentBoxOf(context.recorder.frame().textures[content].bounds, inked.bounds());
  const Box shape = shapeOfContent(box.edges, inked);
  const Surface extended =
      EdgeExtender(context, content, box.whole, scaleForBlur(sigma)).extend(shape);
  const Surface blurred = blur(context, extended, sigma, BlurEdge::Extend, visible);
  if (blurred.texture == kNoTexture) return;
  Material material(kWhite, placed);
  addTransformedSurface(context, material, blurred, toUpright);
  fillBox(context, material, shape, placed);
}

}  // namespace offstage::renderer
