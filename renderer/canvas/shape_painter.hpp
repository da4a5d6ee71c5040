#pragma once

#include <memory>

#include "renderer/canvas/box_fill.hpp"

namespace offstage {

// A rect, ellipse, line or path, once its size is known.
struct Shape {
  enum class Kind { Rectangle, Ellipse, Path };

  Kind kind = Kind::Rectangle;
  const Style* style = nullptr;
  Radii radii{};
  std::shared_ptr<const Path> path;
  FillRule fillRule = FillRule::NonZero;
  Rect bounds;  // Of the geometry, before any stroke.
};

// How far a stroke can lie from its path.
double strokeReach(const Style& style);

// `bounds` with the area that its shadow can cover.
Rect withShadow(const Rect& bounds, const std::optional<Shadow>& shadow);

void paintShape(Easel& easel, const Shape& shape, Size size, const View& view);

}  // namespace offstage
