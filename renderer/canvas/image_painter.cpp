#include "renderer/canvas/image_painter.hpp"

#include <fmt/core.h>

#include "protocol/error.hpp"
#include "renderer/canvas/layer.hpp"
#include "renderer/canvas/warning_log.hpp"

namespace offstage {
namespace {

// Where the whole crop goes, in a box seen with y down.
Rect fitted(const LoadedImage& image, Size box) {
  const Image& fields = *image.fields;
  if (fields.fit == Fit::Fill) return toRect(box);
  const double across = box.width / image.crop.width();
  const double down = box.height / image.crop.height();
  double scale = 1;
  if (fields.fit == Fit::Contain) scale = std::min(across, down);
  if (fields.fit == Fit::Cover) scale = std::max(across, down);
  const Size size{image.crop.width() * scale, image.crop.height() * scale};
  return Rect::fromSize((box.width - size.width) * fields.focus.x,
                        (box.height - size.height) * fields.focus.y, size.width, size.height);
}

Affine mirrorWithin(Size box, bool x, bool y) {
  return {x ? -1.0 : 1.0, 0, 0, y ? -1.0 : 1.0, x ? box.width : 0, y ? box.height : 0};
}

void paintImagePixels(Easel& easel, const LoadedImage& image, Size size, const View& view) {
  const Image& fields = *image.fields;
  const Rect place = fitted(image, size);
  const Rect shown = place.intersected(toRect(size));
  if (shown.empty()) return;
  const Affine toBox = Affine::between(image.crop, place);
  const Rect source =
      shown == place ? image.crop : toBox.inverse().boundsOf(shown).intersected(image.crop);
  const Affine mirror = mirrorWithin(size, fields.flipX, fields.flipY != view.yUp);
  fillSprite(easel, {*image.source, source, mirror * toBox, fields.sampling},
             boxOf(mirror.boundsOf(shown), fields.radii, view), {kWhite, view}, view);
}

LoadedImage cropImage(const Image& fields, const SourceImage& source) {
  const Rect whole{0, 0, 1.0 * source.size.width, 1.0 * source.size.height};
  const Rect crop = fields.crop.value_or(whole);
  if (crop.empty() || !whole.inflated(1e-6).contains(crop)) {
    throw Error(
        ErrorCode::InvalidValue,
        fmt::format("the crop [{}, {}, {}, {}] must lie inside the image, which is {}x{}",
                    crop.left, crop.top, crop.width(), crop.height(), whole.right, whole.bottom));
  }
  return {&fields, &source, crop.intersected(whole)};
}

}  // namespace

LoadedImage loadImage(const Image& fields, const Json* json, ImageSources& sources) {
  const SourceImage* source = blame(json, "src", [&] { return &sources.find(fields.src); });
  return blame(json, "crop", [&] { return cropImage(fields, *source); });
}

Size imageBox(const LoadedImage& image, const Extent& width, const Extent& height) {
  const double aspect = image.crop.width() / image.crop.height();
  if (width.size && height.size) return {width.resolve(0), height.resolve(0)};
  // The side that is given, or else the natural width, is bounded by the limits of both sides.
  double wanted = image.crop.width();
  if (width.size) wanted = *width.size;
  if (height.size) wanted = *height.size * aspect;
  const double fitting = std::min({wanted, width.max, height.max * aspect});
  const double kept = std::max({fitting, width.min, height.min * aspect});
  if (kept == wanted && height.size) return {kept, *height.size};
  if (kept == image.crop.width()) return {kept, height.bound(image.crop.height())};
  return {width.bound(kept), height.bound(kept / aspect)};
}

double enlargement(const LoadedImage& image, Size size, const View& view) {
  const Vec2 scales =
      (view.transform * Affine::between(image.crop, fitted(image, size))).axisScales();
  return std::max(scales.x, scales.y);
}

void paintImage(Easel& easel, const LoadedImage& image, Size size, const View& view) {
  const auto paint = [&](const View& inner) { paintImagePixels(easel, image, size, inner); };
  if (!image.fields->shadow) return paint(view);
  paintWithShadow(easel, *image.fields->shadow, nullptr, view, paint);
}

}  // namespace offstage
