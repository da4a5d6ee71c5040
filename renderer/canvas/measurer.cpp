#include "renderer/canvas/measurer.hpp"

#include "renderer/canvas/warning_log.hpp"
#include "renderer/path/outline.hpp"
#include "renderer/support/stopwatch.hpp"

namespace offstage {
namespace {

constexpr double kDecodeWorkPerPixel = 3;

Shape pathShape(std::shared_ptr<const Path> path, const Style& style, FillRule fillRule) {
  const Rect bounds = tightBounds(*path);
  return {Shape::Kind::Path, &style, {}, std::move(path), fillRule, bounds};
}

std::optional<Shape> shapeOf(const Content& content, Size size) {
  if (const auto* rect = std::get_if<RectShape>(&content)) {
    return Shape{.style = &rect->style, .radii = rect->radii, .bounds = toRect(size)};
  }
  if (const auto* ellipse = std::get_if<EllipseShape>(&content)) {
    return Shape{.kind = Shape::Kind::Ellipse, .style = &ellipse->style, .bounds = toRect(size)};
  }
  if (const auto* line = std::get_if<LineShape>(&content)) {
    return pathShape(std::make_shared<Path>(linePath(line->points, line->closed, line->spline)),
                     line->style, FillRule::NonZero);
  }
  if (const auto* path = std::get_if<PathShape>(&content)) {
    // The document outlives the frame, so this pointer owns nothing.
    return pathShape({std::shared_ptr<void>(), &path->path}, path->style, path->fillRule);
  }
  return std::nullopt;
}

}  // namespace

Measurer::Measurer(const Document& document, AssetLoader& assets, ImageLibrary& images,
                   Typesetter& typesetter, WorkMeter& work)
    : assets_(assets), images_(images), typesetter_(typesetter), work_(work) {
  Stopwatch stopwatch;
  for (const FontDeclaration& declaration : document.fonts) {
    blame(&document.json->find("fonts")->items()[fonts_.size()], "src", [&] {
      fonts_.push_back({declaration, assets_.load(declaration.src)});
      typesetter_.check(fonts_.back());
    });
  }
  assetMs_ += stopwatch.lap();
}

const SourceImage& Measurer::sourceImage(std::string_view src) {
  if (const auto known = sources_.find(src); known != sources_.end()) return known->second;
  Stopwatch stopwatch;
  const AssetPtr asset = assets_.load(src);
  const PixelSize size = images_.size(*asset);
  work_.charge(kDecodeWorkPerPixel * static_cast<double>(size.area()), "decoding images");
  assetMs_ += stopwatch.lap();
  const auto resample = [this, asset](const Rect& crop, PixelSize to) {
    Stopwatch resampling;
    PremultipliedImage image = images_.resample(*asset, crop, to);
    assetMs_ += resampling.lap();
    return image;
  };
  return sources_.emplace(src, SourceImage{asset->digest, size, resample}).first->second;
}

Measured Measurer::measure(const Drawable& drawable, const Extent& width, const Extent& height) {
  const Json* json = drawable.json;
  if (const auto* fields = std::get_if<Image>(&drawable.content)) {
    const SourceImage* source = blame(json, "src", [&] { return &sourceImage(fields->src); });
    const LoadedImage image = blame(json, "crop", [&] { return cropImage(*fields, *source); });
    return {&drawable, imageBox(image, width, height), image};
  }
  if (const auto* fields = std::get_if<Text>(&drawable.content)) {
    TextLayout layout =
        blame(json, "", [&] { return typesetter_.layout(*fields, width, height, fonts_, work_); });
    const Size size = layout.size;
    return {&drawable, size, SetText{fields, std::move(layout)}};
  }
  const Size given{width.resolve(0), height.resolve(0)};
  std::optional<Shape> shape = shapeOf(drawable.content, given);
  if (!shape) return {&drawable, given};
  const Size size{width.resolve(shape->bounds.right), height.resolve(shape->bounds.bottom)};
  return {&drawable, size, std::move(*shape)};
}

}  // namespace offstage
