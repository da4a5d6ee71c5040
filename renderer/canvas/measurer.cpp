#include "renderer/canvas/measurer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "renderer/canvas/document_fonts.hpp"
#include "renderer/canvas/polygon.hpp"
#include "renderer/canvas/warning_log.hpp"
#include "renderer/path/outline.hpp"

namespace offstage::renderer {
namespace {

Shape pathShape(std::shared_ptr<const protocol::Path> path, const protocol::Style& style,
                protocol::FillRule fillRule) {
  const Rect bounds = tightBounds(*path);
  return {Shape::Kind::Path, &style, {}, std::move(path), fillRule, bounds};
}

std::optional<Shape> shapeOf(const protocol::Content& content, Size size) {
  if (const auto* rect = std::get_if<protocol::RectShape>(&content)) {
    return Shape{.style = &rect->style, .radii = rect->radii, .bounds = toRect(size)};
  }
  if (const auto* ellipse = std::get_if<protocol::EllipseShape>(&content)) {
    return Shape{.kind = Shape::Kind::Ellipse, .style = &ellipse->style, .bounds = toRect(size)};
  }
  if (const auto* line = std::get_if<protocol::LineShape>(&content)) {
    return pathShape(
        std::make_shared<protocol::Path>(linePath(line->points, line->closed, line->spline)),
        line->style, protocol::FillRule::NonZero);
  }
  if (const auto* path = std::get_if<protocol::PathShape>(&content)) {
    // The document outlives the frame, so this pointer owns nothing.
    return pathShape({std::shared_ptr<void>(), &path->path}, path->style, path->fillRule);
  }
  return std::nullopt;
}

// Leading that sticks out harms nothing.
void warnOfLeavingRoom(const protocol::Text& text, const Rect& room, TextLayout& layout) {
  if (text.overflow == protocol::TextOverflow::Clip || layout.inkBounds.empty()) return;
  if (std::ranges::count(layout.warnings, WarningCode::TextOverflow, &Warning::code) > 0) return;
  const Rect ink = layout.inkBounds.intersected(toRect(layout.size));
  const double excess = std::max(
      {room.left - ink.left, room.top - ink.top, ink.right - room.right, ink.bottom - room.bottom});
  if (excess <= 0) return;
  layout.warnings.push_back(
      {WarningCode::TextOverflow,
       fmt::format("the text runs {} px out of a layout that holds it; give that more room, or "
                   "set \"overflow\" on what should give way",
                   std::ceil(excess))});
}

}  // namespace

Measurer::Measurer(const protocol::Document& document, ImageSources& images, Typesetter& typesetter,
                   WorkMeter& work)
    : images_(images),
      typesetter_(typesetter),
      work_(work),
      fonts_(loadFonts(document, images, typesetter)) {}

Measured Measurer::measureInSlot(const protocol::Drawable& drawable) {
  const auto found = slots_.find(&drawable);
  if (found == slots_.end()) return measure(drawable, drawable.width, drawable.height);
  const Slot& slot = found->second;
  Measured measured = measure(drawable, slot.width, slot.height);
  measured.offset = slot.offset;
  if (auto* image = std::get_if<LoadedImage>(&measured.content)) {
    image->inRoundedBox = slot.rounded && !(drawable.width.size && drawable.height.size);
  }
  if (auto* text = std::get_if<SetText>(&measured.content); text != nullptr && slot.passedRoom) {
    warnOfLeavingRoom(*text->fields, *slot.passedRoom, text->layout);
  }
  return measured;
}

Measured Measurer::measure(const protocol::Drawable& drawable, const protocol::Extent& width,
                           const protocol::Extent& height) {
  const protocol::Json* json = drawable.json;
  if (const auto* fields = std::get_if<protocol::Image>(&drawable.content)) {
    const LoadedImage image = loadImage(*fields, json, images_);
    return {&drawable, imageBox(image, width, height), image};
  }
  if (const auto* fields = std::get_if<protocol::Text>(&drawable.content)) {
    TextLayout layout =
        blame(json, "", [&] { return typesetter_.layout(*fields, width, height, fonts_, work_); });
    faces_.insert(layout.faces.begin(), layout.faces.end());
    const Size size = layout.size;
    return {&drawable, size, SetText{fields, std::move(layout)}};
  }
  const auto reaching = [&](const Rect& bounds) {
    return Size{width.resolve(bounds.right), height.resolve(bounds.bottom)};
  };
  if (const auto* fields = std::get_if<protocol::Triangles>(&drawable.content)) {
    const LoadedTriangles triangles = loadTriangles(*fields, json, images_);
    return {&drawable, reaching(triangles.bounds), triangles};
  }
  if (const auto* fields = std::get_if<protocol::Points>(&drawable.content)) {
    const Dots dots{fields, boundsOf(fields->points)};
    return {&drawable, reaching(dots.centers), dots};
  }
  const Size given{width.resolve(0), height.resolve(0)};
  std::optional<Shape> shape = shapeOf(drawable.content, given);
  if (!shape) return {&drawable, given};
  const Size size = reaching(shape->bounds);
  return {&drawable, size, std::move(*shape)};
}

}  // namespace offstage::renderer
