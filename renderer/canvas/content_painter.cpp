#include "renderer/canvas/content_painter.hpp"

#include <fmt/core.h>

#include "renderer/canvas/backdrop_blur.hpp"

namespace offstage::renderer {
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
  if (const auto* triangles = std::get_if<LoadedTriangles>(&measured.content)) {
    return triangles->hasPaint() || view.silhouette ? triangles->bounds : Rect{};
  }
  if (const auto* dots = std::get_if<Dots>(&measured.content)) {
    const protocol::Points& fields = *dots->fields;
    return fields.fill || view.silhouette ? dots->centers.inflated(fields.size / 2) : Rect{};
  }
  const bool blurs = std::holds_alternative<protocol::BackdropBlur>(measured.drawable->content);
  return blurs ? toRect(measured.size) : Rect{};
}

void warnAbout(WarningLog& warnings, const Measured& measured, const View& view) {
  const protocol::Json* json = measured.drawable->json;
  if (const auto* shape = std::get_if<Shape>(&measured.content)) {
    if (shape->style->fill || shape->style->stroke || view.silhouette) return;
    warnings.add(WarningCode::NothingToDraw, "the shape has neither a fill nor a stroke", json);
  } else if (const auto* image = std::get_if<LoadedImage>(&measured.content)) {
    if (!image->source->leftOut.empty()) {
      warnings.add(WarningCode::UnsupportedFeature,
                   fmt::format("the SVG is drawn without {}", image->source->leftOut), json);
    }
    const double factor = enlargement(*image, measured.size, view);
    if (factor <= kLargestQuietEnlargement + 1e-6 ||
        image->fields->sampling != protocol::Sampling::Smooth) {
      return;
    }
    warnings.add(WarningCode::ImageEnlarged,
                 fmt::format("the image is enlarged {:.3g} times, and will look soft", factor),
                 json);
  } else if (const auto* text = std::get_if<SetText>(&measured.content)) {
    for (const Warning& warning : text->layout.warnings) {
      warnings.add(warning.code, warning.detail, json);
    }
  } else if (const auto* triangles = std::get_if<LoadedTriangles>(&measured.content)) {
    if (triangles->hasPaint() || view.silhouette) return;
    warnings.add(WarningCode::NothingToDraw, "the triangles have no fill, colors or src", json);
  } else if (const auto* dots = std::get_if<Dots>(&measured.content)) {
    if (dots->fields->fill || view.silhouette) return;
    warnings.add(WarningCode::NothingToDraw, "the points have no fill", json);
  }
}

void paintContent(Easel& easel, const Measured& measured, const View& view) {
  if (const auto* shape = std::get_if<Shape>(&measured.content)) {
    paintShape(easel, *shape, measured.size, view);
  } else if (const auto* image = std::get_if<LoadedImage>(&measured.content)) {
    blame(measured.drawable->json, "src", [&] { paintImage(easel, *image, measured.size, view); });
  } else if (const auto* text = std::get_if<SetText>(&measured.content)) {
    paintText(easel, *text, view);
  } else if (const auto* triangles = std::get_if<LoadedTriangles>(&measured.content)) {
    paintTriangles(easel, *triangles, measured.size, view);
  } else if (const auto* dots = std::get_if<Dots>(&measured.content)) {
    paintDots(easel, *dots, measured.size, view);
  } else if (const auto* backdrop =
                 std::get_if<protocol::BackdropBlur>(&measured.drawable->content)) {
    paintBackdropBlur(easel, *backdrop, measured.size, view);
  }
}

}  // namespace offstage::renderer
