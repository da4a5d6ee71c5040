#include "renderer/fills/images/map_fill.hpp"

#include <bit>

#include "renderer/fills/images/sprite_fill.hpp"
#include "renderer/fills/shapes/hard_edges.hpp"
#include "renderer/image/ops/resample.hpp"
#include "renderer/support/parts_around.hpp"

namespace offstage::renderer {
namespace {

// With a texel of each neighbour and the atlas's border, a piece is 256 texels wide.
constexpr int kPieceSide = 252;
constexpr double kWorkPerPiece = 500;

// A rectangle of the map, whose edges the filters do not cross, cut into pieces.
class MapRegion {
 public:
  MapRegion(PaintContext& context, const MapPicture& map, const PixelRect& area, bool smooth,
            const View& view)
      : context_(context), map_(map), area_(area), smooth_(smooth), view_(view) {
    const Vec2 scales = view.transform.axisScales();
    const bool onPixels =
        view.transform.keepsAxes() && wholePixels(view.transform.boundsOf(toRect(area)));
    const auto texels = [&](int side, double scale) {
      if (scale >= 1) return side;
      const double wanted = onPixels ? std::round(side * scale) : side * shrinkingStep(scale);
      return static_cast<int>(std::max(1.0, std::ceil(wanted - 1e-9)));
    };
    texels_ = {0, 0, texels(area.width(), scales.x), texels(area.height(), scales.y)};
    // A texel is made of at least two samples each way, if it has so many pixels.
    const auto stride = [](int side, int count) {
      return static_cast<int>(
          std::bit_floor(std::max(1U, static_cast<unsigned>(side / count / 2))));
    };
    stride_ = {stride(area.width(), texels_.right), stride(area.height(), texels_.bottom)};
    view_.transform = view.transform * Affine::between(toRect(texels_), toRect(area));
    if (!smooth && std::min(scales.x, scales.y) > 1 - 1e-6) filter_ = Filter::Nearest;
  }

  void fill() {
    if (!view_.transform.invertible()) return;
    const Rect seen = view_.transform.inverse().boundsOf(view_.clip.rect.inflated(1));
    const PixelRect shown = roundOut(seen.intersected(toRect(texels_)));
    if (shown.empty()) return;
    for (int y = shown.top - shown.top % kPieceSide; y < shown.bottom; y += kPieceSide) {
      for (int x = shown.left - shown.left % kPieceSide; x < shown.right; x += kPieceSide) {
        fillPiece(PixelRect::fromSize(x, y, kPieceSide, kPieceSide).intersected(texels_));
      }
    }
  }

 private:
  void fillPiece(const PixelRect& piece) {
    context_.work.charge(kWorkPerPiece, "drawing a map");
    if (!view_.transform.boundsOf(toRect(piece)).overlaps(toRect(roundOut(view_.clip.rect))))
      return;
    const PixelRect held = piece.inflated(1).intersected(texels_);
    const PlacedSprite* placed = spriteOf(held);
    if (placed == nullptr || placed->sprite->ink.empty()) return;
    Affine toTexels =
        Affine::translation({-1.0 * held.left, -1.0 * held.top}) * view_.transform.inverse();
    if (filter_ == Filter::Nearest && !wholePixels(view_.transform.boundsOf(toRect(piece)))) {
      toTexels = withTiesBroken(toTexels);
    }
    Material material(kWhite, view_);
    material.addImage(placed->slot, toTexels, texelCenters(sizeOf(held)), filter_);
    material.shortcuts.opaque &= placed->sprite->opaque;
    fillHardRect(context_, material, toRect(piece), view_);
  }

  // Null if nothing lies there.
  const PlacedSprite* spriteOf(const PixelRect& held) {
    constexpr int kFilterReach = 4;
    const bool shrinks = sizeOf(texels_) != sizeOf(area_);
    const Affine toSamples =
        Affine::scaling(1.0 * area_.width() / texels_.right / stride_.width,
                        1.0 * area_.height() / texels_.bottom / stride_.height);
    const PixelRect read = roundOut(
        toSamples.boundsOf(toRect(held.inflated(shrinks ? kFilterReach : 0).intersected(texels_))));
    const PixelRect pixels{read.left * stride_.width, read.top * stride_.height,
                           read.right * stride_.width, read.bottom * stride_.height};
    const MapSamples samples{pixels.moved(area_.left, area_.top).intersected(area_), stride_,
                             smooth_};
    const MapPicture::Survey survey = map_.survey(samples, context_.work);
    if (survey.work == 0) return nullptr;
    const Rect crop = toSamples.boundsOf(toRect(held)).moved(-read.left, -read.top);
    const auto make = [&] {
      PremultipliedImage image = map_.draw(samples);
      if (shrinks) image = resample(image, crop, sizeOf(held), image.bounds());
      return Sprite(image, Sprite::Border::Transparent);
    };
    return &context_.atlas.sprite(digestOf(survey.digest, crop, sizeOf(held)),
                                  survey.work + read.area() + 2 * held.area(), make);
  }

  PaintContext& context_;
  const MapPicture& map_;
  PixelRect area_;
  bool smooth_;
  View view_;  // From texels.
  PixelRect texels_;
  PixelSize stride_;
  Filter filter_ = Filter::Bilinear;
};

}  // namespace

double rimOfMap(const Affine& toDevice) {
  return toDevice.keepsAxes() ? 1 : 2 + toDevice.largestAxisScale();
}

void fillMap(PaintContext& context, const MapPicture& map, protocol::Sampling sampling,
             const View& view) {
  if (!view.transform.invertible()) return;
  if (view.silhouette) return fillHardRect(context, {kWhite, view}, toRect(map.box()), view);
  const bool smooth = sampling == protocol::Sampling::Smooth;
  const PixelRect all = map.bounds();
  if (!view.transform.keepsAxes()) {
    // Filtering into a transparent rim anti-aliases the map's slanting edges.
    const Vec2 scales = view.transform.axisScales();
    const auto rim = [](double scale) {
      return static_cast<int>(std::min(std::ceil(1 / scale), kFarthestMapPixel / 2.0));
    };
    const PixelRect area{all.left - rim(scales.x), all.top - rim(scales.y),
                         all.right + rim(scales.x), all.bottom + rim(scales.y)};
    return MapRegion(context, map, area, smooth, view).fill();
  }
  // What hangs over the box is filtered apart from it, so that the ground keeps a solid edge.
  const PixelRect& box = map.box();
  if (!box.empty()) MapRegion(context, map, box, smooth, view).fill();
  for (const PixelRect& area : partsAround(box, all)) {
    if (!area.empty()) MapRegion(context, map, area, smooth, view).fill();
  }
}

}  // namespace offstage::renderer
