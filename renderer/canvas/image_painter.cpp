#include "renderer/canvas/image_painter.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"
#include "renderer/canvas/image_progress.hpp"
#include "renderer/canvas/layer.hpp"
#include "renderer/canvas/slice_fill.hpp"
#include "renderer/canvas/warning_log.hpp"

namespace offstage::renderer {
namespace {

bool isSliced(const protocol::Image& fields) { return fields.slice || fields.repeat; }

// Where the whole crop goes, in a box seen with y down.
Rect fitted(const LoadedImage& image, Size box) {
  const protocol::Image& fields = *image.fields;
  if (fields.fit == protocol::Fit::Fill || isSliced(fields)) return toRect(box);
  const double across = box.width / image.crop.width();
  const double down = box.height / image.crop.height();
  // What only the rounding of the box, to logical and to output pixels, would leave bare is filled.
  const double misfit = std::abs(across - down) * std::min(image.crop.width(), image.crop.height());
  if (fields.fit == protocol::Fit::Contain && image.inRoundedBox && misfit < 2) return toRect(box);
  double scale = 1 / image.source->density;
  if (fields.fit == protocol::Fit::Contain) scale = std::min(across, down);
  if (fields.fit == protocol::Fit::Cover) scale = std::max(across, down);
  const Size size{image.crop.width() * scale, image.crop.height() * scale};
  return Rect::fromSize((box.width - size.width) * fields.focus.x,
                        (box.height - size.height) * fields.focus.y, size.width, size.height);
}

Affine mirrorWithin(Size box, bool x, bool y) {
  return {x ? -1.0 : 1.0, 0, 0, y ? -1.0 : 1.0, x ? box.width : 0, y ? box.height : 0};
}

// In whole pixels of the source.
protocol::Insets bordersOf(const LoadedImage& image) {
  const protocol::Insets slice = image.fields->slice.value_or(protocol::Insets{});
  const auto pixels = [&](double length) { return std::round(length * image.source->density); };
  return {pixels(slice.top), pixels(slice.right), pixels(slice.bottom), pixels(slice.left)};
}

void paintImagePixels(Easel& easel, const LoadedImage& image, Size size, const View& view) {
  const protocol::Image& fields = *image.fields;
  const Rect place = fitted(image, size);
  const Rect shown = place.intersected(toRect(size));
  if (shown.empty()) return;
  const Affine mirror = mirrorWithin(size, fields.flipX, fields.flipY != view.yUp);
  const Box box = boxOf(mirror.boundsOf(shown), fields.radii, view);
  const protocol::Sampling sampling =
      image.source->vectorWork ? protocol::Sampling::Smooth : fields.sampling;
  const auto fill = [&](const View& inner) {
    if (isSliced(fields)) {
      return fillSlices(
          easel, {*image.source, image.crop, bordersOf(image), fields.repeat, sampling, mirror},
          box, inner);
    }
    const Affine toBox = Affine::between(image.crop, place);
    const Rect source =
        shown == place ? image.crop : toBox.inverse().boundsOf(shown).intersected(image.crop);
    fillSprite(easel, {*image.source, source, mirror * toBox, sampling}, box, {kWhite, inner},
               inner);
  };
  if (!fields.progress) return fill(view);
  View revealed = view;
  revealed.clip = clipToProgress(easel, *fields.progress, box.rect, view);
  if (!revealed.clip.rect.empty()) fill(revealed);
}

Rect cropOf(const Rect& crop, const SourceImage& source) {
  const Rect whole{0, 0, 1.0 * source.size.width, 1.0 * source.size.height};
  const Rect pixels = Affine::scaling(source.density, source.density).boundsOf(crop);
  // At another density, the source's size was rounded.
  const double slack = source.density == 1 ? 1e-6 : 0.5 + 1e-6;
  if (!pixels.overlaps(whole) || !whole.inflated(slack).contains(pixels)) {
    throw Error(ErrorCode::InvalidValue,
                fmt::format("the crop [{}, {}, {}, {}] must lie inside the image, which is {}x{}",
                            crop.left, crop.top, crop.width(), crop.height(),
                            whole.right / source.density, whole.bottom / source.density));
  }
  return pixels.intersected(whole);
}

Size naturalSize(const LoadedImage& image) {
  return {image.crop.width() / image.source->density, image.crop.height() / image.source->density};
}

void checkSlice(const LoadedImage& image, const protocol::Insets& slice) {
  const protocol::Insets borders = bordersOf(image);
  if (borders.left + borders.right <= image.crop.width() &&
      borders.top + borders.bottom <= image.crop.height()) {
    return;
  }
  const Size size = naturalSize(image);
  throw Error(
      ErrorCode::InvalidValue,
      fmt::format("the slice [{}, {}, {}, {}] must fit inside the image, which is {}x{}", slice.top,
                  slice.right, slice.bottom, slice.left, size.width, size.height));
}

const SourceImage* findSource(const protocol::Image& fields, const protocol::Json* json,
                              ImageSources& sources) {
  if (!fields.frame) return blame(json, "src", [&] { return &sources.find(fields.src); });
  blame(json, "src", [&] { sources.openAtlas(fields.src); });
  return blame(json, "frame", [&] { return &sources.findFrame(fields.src, *fields.frame); });
}

}  // namespace

LoadedImage loadImage(const protocol::Image& fields, const protocol::Json* json,
                      ImageSources& sources) {
  const SourceImage* source = findSource(fields, json, sources);
  LoadedImage image{&fields, source, {0, 0, 1.0 * source->size.width, 1.0 * source->size.height}};
  if (fields.crop) image.crop = blame(json, "crop", [&] { return cropOf(*fields.crop, *source); });
  if (fields.slice) blame(json, "slice", [&] { checkSlice(image, *fields.slice); });
  return image;
}

Size imageBox(const LoadedImage& image, const protocol::Extent& width,
              const protocol::Extent& height) {
  const Size natural = naturalSize(image);
  const double aspect = natural.width / natural.height;
  if (width.size && height.size) return {width.resolve(0), height.resolve(0)};
  // The side that is given, or else the natural width, is bounded by the limits of both sides.
  double wanted = natural.width;
  if (width.size) wanted = *width.size;
  if (height.size) wanted = *height.size * aspect;
  const double fitting = std::min({wanted, width.max, height.max * aspect});
  const double kept = std::max({fitting, width.min, height.min * aspect});
  if (kept == wanted && height.size) return {kept, *height.size};
  if (kept == natural.width) return {kept, height.bound(natural.height)};
  return {width.bound(kept), height.bound(kept / aspect)};
}

double enlargement(const LoadedImage& image, Size size, const View& view) {
  if (image.source->vectorWork) return 1;
  const Rect place = isSliced(*image.fields) ? toRect(naturalSize(image)) : fitted(image, size);
  const Vec2 scales = (view.transform * Affine::between(image.crop, place)).axisScales();
  return std::max(scales.x, scales.y);
}

void paintImage(Easel& easel, const LoadedImage& image, Size size, const View& view) {
  const auto paint = [&](const View& inner) { paintImagePixels(easel, image, size, inner); };
  if (!image.fields->shadow) return paint(view);
  paintWithShadow(easel, *image.fields->shadow, nullptr, view, paint);
}

}  // namespace offstage::renderer
