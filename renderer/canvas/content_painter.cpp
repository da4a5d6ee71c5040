#include "renderer/canvas/content_painter.hpp"

#include <fmt/core.h>

namespace offstage {
namespace {

constexpr double kLargestQuietEnlargement = 2;

}  // namespace

Rect inkOf(const Measured& measured, const View& view) {
  if (const auto* shape = std::get_if<Shape>(&measured.content)) {
    return withShadow(shape->bounds.inflated(strokeReach(*shape->style)), shape->style->shadow);
  }
  if (const auto* image = std::get_if<LoadedImage>(&measured.content)) {
    return withShadow(toRect(measured.size), image->fields->shadow);
  }
  if (const auto* text = std::get_if<SetText>(&measured.content)) return inkOf(*text, view);
  return {};
}

void warnAbout(WarningLog& warnings, const Measured& measured, const View& view) {
  const Json* json = measured.drawable->json;
  if (const auto* shape = std::get_if<Shape>(&measured.content)) {
    if (shape->style->fill || shape->style->stroke || view.silhouette) return;
    warnings.add(WarningCode::NothingToDraw, "the shape has neither a fill nor a stroke", json);
  } else if (const auto* image = std::get_if<LoadedImage>(&measured.content)) {
    const double factor = enlargement(*image, measured.size, view);
    if (factor <= kLargestQuietEnlargement + 1e-6 || image->fields->sampling != Sampling::Smooth) {
      return;
    }
    warnings.add(WarningCode::ImageEnlarged,
                 fmt::format("the image is enlarged {:.3g} times, and will look soft", factor),
                 json);
  } else if (const auto* text = std::get_if<SetText>(&measured.content)) {
    for (const Warning& warning : text->layout.warnings) {
      warnings.add(warning.code, warning.detail, json);
    }
  }
}

void paintContent(Easel& easel, const Measured& measured, const View& view) {
  if (const auto* shape = std::get_if<Shape>(&measured.content)) {
    paintShape(easel, *shape, measured.size, view);
  } else if (const auto* image = std::get_if<LoadedImage>(&measured.content)) {
    blame(measured.drawable->json, "src", [&] { paintImage(easel, *image, measured.size, view); });
  } else if (const auto* text = std::get_if<SetText>(&measured.content)) {
    paintText(easel, *text, view);
  }
}

}  // namespace offstage
