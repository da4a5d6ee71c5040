#include "renderer/effects/progress_clip.hpp"

#include "renderer/effects/clipping.hpp"

namespace offstage::renderer {
namespace {

// Both shapes are for a square of side 1 around the origin, and start from its top. They reach
// well past it, so that its own edges are not anti-aliased twice.

Rect barFromTop(double value) { return {-2, -2, 2, value - 0.5}; }

protocol::Path sweepFromTop(double degrees, const Affine& toLocal) {
  constexpr int kSteps = 8;
  protocol::Path path;
  path.moveTo(toLocal.apply({}));
  for (int i = 0; i <= kSteps; ++i) {
    path.lineTo((toLocal * Affine::rotation(degrees * i / kSteps)).apply({0, -2}));
  }
  path.close();
  return path;
}

}  // namespace

Clip clipToProgress(PaintContext& context, const protocol::Progress& progress, const Rect& picture,
                    const View& view) {
  if (progress.value >= 1) return view.clip;
  if (progress.value <= 0) return {};
  const bool bar = progress.kind == protocol::Progress::Kind::Bar;
  const protocol::Progress::Side from =
      progress.from.value_or(bar ? protocol::Progress::Side::Left : protocol::Progress::Side::Top);
  constexpr double kDegreesFromTop[] = {270, 0, 90, 180};
  const double turn =
      kDegreesFromTop[static_cast<size_t>(from)] + (bar && progress.reverse ? 180 : 0);
  const Affine toLocal = Affine::between({-0.5, -0.5, 0.5, 0.5}, picture) *
                         Affine::scaling(1, view.yUp ? -1 : 1) * Affine::rotation(turn);
  protocol::ClipShape shape;
  if (bar) {
    shape.rect = toLocal.boundsOf(barFromTop(progress.value));
  } else {
    shape.path = sweepFromTop(progress.value * (progress.reverse ? -360 : 360), toLocal);
  }
  View near = view;
  near.clip.rect =
      view.clip.rect.intersected(toRect(roundOut(view.transform.boundsOf(picture).inflated(1))));
  return near.clip.rect.empty() ? Clip{} : clipToShape(context, shape, near);
}

}  // namespace offstage::renderer
