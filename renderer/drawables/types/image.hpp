#pragma once

#include <fmt/core.h>

#include "protocol/base/blame.hpp"
#include "protocol/model/border.hpp"
#include "renderer/drawables/common/bordered_box.hpp"
#include "renderer/drawables/common/image_box.hpp"
#include "renderer/drawables/common/image_choice.hpp"
#include "renderer/drawables/common/image_paints.hpp"
#include "renderer/drawables/common/painter.hpp"
#include "renderer/drawables/common/source_warnings.hpp"
#include "renderer/effects/clipping.hpp"
#include "renderer/effects/progress_clip.hpp"
#include "renderer/fills/images/slice_fill.hpp"
#include "renderer/fills/images/sprite_fill.hpp"
#include "renderer/fills/paints/paint_material.hpp"

namespace offstage::renderer {

template <>
class Painter<protocol::Image> {
 public:
  static constexpr Traits kTraits{Sizing::KeepsAspect, Snap::Corners, BoxCorners::Rounded,
                                  Drawn::Flat};

  static bool distorts(const protocol::Image& fields) {
    return fields.fit == protocol::Fit::Fill && !isSliced(fields);
  }

  Painter(const protocol::Image& fields, const MeasureInput& input)
      : fields_(fields),
        place_(input.drawable.place),
        resources_(input.resources),
        chosen_(chooseImage(fields, place_, resources_)),
        source_(*chosen_.source),
        crop_(toRect(source_.size)),
        roundedFromAspect_(input.box.rounded &&
                           !(input.drawable.width.size && input.drawable.height.size)) {
    if (fields.crop && !chosen_.fallbackCause) blame(place_, "crop", [&] { cropTo(*fields.crop); });
    if (fields.slice) blame(place_, "slice", [&] { checkSlice(*fields.slice); });
    const auto [top, right, bottom, left] = protocol::borderWidthsOf(input.drawable);
    size_ = boxKeepingAspect(naturalSize(), insideBorder(input.box.width, left + right),
                             insideBorder(input.box.height, top + bottom));
    // `contain` and `none` keep a box that is given whole, and leave more of it empty.
    const bool fillsBox = fields.fit == protocol::Fit::Fill || fields.fit == protocol::Fit::Cover ||
                          !(input.drawable.width.size && input.drawable.height.size);
    if (!fields.enlarge && fillsBox && !isSliced(fields)) {
      size_ = boxWithinPixels(size_, {crop_.width(), crop_.height()}, input.box.rounded,
                              resources_.resolution);
    }
    outerSize_ = {size_.width + (left + right), size_.height + (top + bottom)};
  }

  Size size() const { return outerSize_; }
  Ink ink(const View& /*view*/) const {
    return {withShadows(toRect(outerSize_).inflated(outlineWidthOf(fields_)), fields_.shadows)};
  }

  void warn(WarningLog& warnings, Place place, const View& view) const {
    if (chosen_.fallbackCause) {
      warnings.add(WarningCode::FallbackUsed, std::string(*chosen_.fallbackCause), place);
    }
    warnOfSource(source_, warnings, place);
    if (fields_.sampling != protocol::Sampling::Smooth) return;
    warnOfEnlargement(enlargement(view), warnings, place);
  }

  void paint(PaintContext& context, const View& view) const {
    blame(place_, chosen_.key(), [&] {
      if (fields_.shadows.empty() && !fields_.border)
        return paintPixels(context, fields_.radii, view);
      const Box box = boxOf(toRect(outerSize_), fields_.radii, view);
      const BorderedBox bordered(box, fields_.border.get(), view);
      paintWithShadows(context, fields_.shadows, CastingBox{box}, view, [&](const View& inner) {
        bordered.paintAsOne(context, inner, [&](const View& whole) {
          paintInside(context, bordered.pictureFrame(), whole);
          bordered.paintOverContent(context, fields_.shadows, whole);
        });
      });
    });
  }

 private:
  static bool isSliced(const protocol::Image& fields) { return fields.slice || fields.repeat; }

  // What a border leaves of one side.
  static protocol::Extent insideBorder(protocol::Extent extent, double border) {
    const auto rest = [&](double length) { return std::max(length - border, 0.0); };
    if (extent.size) extent.size = rest(*extent.size);
    return {extent.size, rest(extent.min), rest(extent.max)};
  }

  void cropTo(const Rect& crop) {
    const Rect whole = crop_;
    const double density = source_.density;
    const Rect pixels = Affine::scaling(density, density).boundsOf(crop);
    // At another density, the source's size was rounded.
    const double slack = density == 1 ? 1e-6 : 0.5 + 1e-6;
    if (!pixels.overlaps(whole) || !whole.inflated(slack).contains(pixels)) {
      throw Error(ErrorCode::InvalidValue,
                  fmt::format("the crop [{}, {}, {}, {}] must lie inside the image, which is {}x{}",
                              crop.left, crop.top, crop.width(), crop.height(),
                              whole.right / density, whole.bottom / density));
    }
    crop_ = pixels.intersected(whole);
  }

  Size naturalSize() const {
    return {crop_.width() / source_.density, crop_.height() / source_.density};
  }

  // In whole pixels of the source, and zero if it has no slice.
  protocol::Insets sliceInPixels() const {
    const protocol::Insets slice = fields_.slice.value_or(protocol::Insets{});
    const auto pixels = [&](double length) { return std::round(length * source_.density); };
    return {pixels(slice.top), pixels(slice.right), pixels(slice.bottom), pixels(slice.left)};
  }

  void checkSlice(const protocol::Insets& slice) const {
    const auto [top, right, bottom, left] = sliceInPixels();
    if (left + right <= crop_.width() && top + bottom <= crop_.height()) return;
    const Size natural = naturalSize();
    throw Error(ErrorCode::InvalidValue,
                fmt::format("the slice [{}, {}, {}, {}] must fit inside the image, which is {}x{}",
                            slice.top, slice.right, slice.bottom, slice.left, natural.width,
                            natural.height));
  }

  // Where the whole crop goes, in the box seen with y down.
  Rect fitted() const {
    if (fields_.fit == protocol::Fit::Fill || isSliced(fields_)) return toRect(size_);
    const bool contains = fields_.fit == protocol::Fit::Contain;
    const double across = size_.width / crop_.width();
    const double down = size_.height / crop_.height();
    // A gap that comes only from rounding the box, to logical and to output pixels, is filled.
    const double gap = std::abs(across - down) * std::min(crop_.width(), crop_.height());
    const double outputPixel = 1 / resources_.resolution.pixelRatio;
    if (contains && roundedFromAspect_ && gap < 1 + std::max(1.0, outputPixel))
      return toRect(size_);
    double scale = 1 / source_.density;
    if (contains) scale = std::min(across, down);
    if (!fields_.enlarge) scale = std::min(scale, outputPixel);
    if (fields_.fit == protocol::Fit::Cover) scale = std::max(across, down);
    const Size scaled{crop_.width() * scale, crop_.height() * scale};
    return Rect::fromSize((size_.width - scaled.width) * fields_.focus.x,
                          (size_.height - scaled.height) * fields_.focus.y, scaled.width,
                          scaled.height);
  }

  // Moves `area`, where it overflows the box, so that the box shows its most salient part.
  Rect withFoundFocus(const Rect& area) const {
    const Size shown{size_.width / area.width(), size_.height / area.height()};
    const Digest name =
        chosen_.fallbackCause ? digestOfBytes(fields_.fallback) : digestOfNames(fields_);
    const Vec2 focus = resources_.focus.find(name, source_, crop_, shown);
    // By whole pixels of the source, which keeps a crop at its own size sharp.
    const double pixel = area.width() / crop_.width();
    const auto start = [&](double room, double share) {
      return room < 0 ? std::max(room, std::round(room * share / pixel) * pixel) : room / 2;
    };
    return Rect::fromSize(start(size_.width - area.width(), focus.x),
                          start(size_.height - area.height(), focus.y), area.width(),
                          area.height());
  }

  // How many output pixels one of the image's becomes, along the more stretched axis. Stretching
  // that `slice` asks for does not count.
  double enlargement(const View& view) const {
    if (source_.vectorWork) return 1;
    const Rect area = isSliced(fields_) ? toRect(naturalSize()) : fitted();
    return (view.transform * Affine::between(crop_, area)).largestAxisScale();
  }

  // Flips the box onto itself.
  Affine mirrorIn(const View& view) const {
    const bool x = fields_.flipX;
    const bool y = fields_.flipY != view.yUp;
    return {x ? -1.0 : 1.0, 0, 0, y ? -1.0 : 1.0, x ? size_.width : 0, y ? size_.height : 0};
  }

  void paintInside(PaintContext& context, const Contour& inside, View view) const {
    if (!fields_.border) return paintPixels(context, fields_.radii, view);
    const protocol::ClipShape shape = inside.asClip(view);
    if (shape.path) view.clip = clipToShape(context, shape, view);
    view.transform = view.transform * Affine::translation({inside.rect.left, inside.rect.top});
    if (!view.clip.rect.empty()) paintPixels(context, shape.radii, view);
  }

  void paintPixels(PaintContext& context, const protocol::Radii& radii, View view) const {
    Rect area = fitted();
    if (fields_.findsFocus && !area.empty()) area = withFoundFocus(area);
    const Rect shown = area.intersected(toRect(size_));
    if (shown.empty()) return;
    const Affine mirror = mirrorIn(view);
    const Box box = boxOf(mirror.boundsOf(shown), radii, view);
    if (fields_.progress) {
      view.clip = clipToProgress(context, *fields_.progress,
                                 box.rect.inflated(outlineWidthOf(fields_)), view);
      if (view.clip.rect.empty()) return;
    }
    const protocol::Sampling sampling =
        source_.vectorWork ? protocol::Sampling::Smooth : fields_.sampling;
    const SlicedImage picture{source_, crop_, sliceInPixels(), fields_.repeat, sampling, mirror};
    if (outlineWidthOf(fields_) == 0) return paintPicture(context, picture, area, box, view);
    paintOverOutline(context, fields_, {picture, area, box}, size_, view,
                     [&](const View& inner) { paintPicture(context, picture, area, box, inner); });
  }

  void paintPicture(PaintContext& context, const SlicedImage& picture, const Rect& area,
                    const Box& box, View view) const {
    const Material material = materialOfImage(context, fields_, size_, view);
    if (isSliced(fields_)) {
      if (slicesNeedClip(picture.sampling, box, view)) {
        view.clip = clipToShape(context, {box.rect, localCorners(box.radii, view)}, view);
      }
      return fillSlices(context, picture, box, material, view);
    }
    const Rect shown = area.intersected(toRect(size_));
    const Affine toBox = Affine::between(crop_, area);
    const Rect part = shown == area ? crop_ : toBox.inverse().boundsOf(shown).intersected(crop_);
    fillSprite(context, {source_, part, picture.mirror * toBox, picture.sampling}, box, material,
               view);
  }

  const protocol::Image& fields_;
  Place place_;
  Resources& resources_;
  ChosenImage chosen_;
  const SourceImage& source_;
  Rect crop_;               // In the source's pixels.
  bool roundedFromAspect_;  // A side followed from the aspect, and was then rounded.
  Size size_;               // Inside the border.
  Size outerSize_;
};

}  // namespace offstage::renderer
