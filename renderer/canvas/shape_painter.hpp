#pragma once

#include <memory>

#include "renderer/canvas/box_fill.hpp"

namespace offstage::renderer {

// A rect, ellipse, line or path, once its size is known.
struct Shape {
  enum class Kind { Rectangle, Ellipse, Path };

  Kind kind = Kind::Rectangle;
  const protocol::Style* style = nullptr;
  protocol::Radii radii{};
  std::shared_ptr<const protocol::Path> path;
  protocol::FillRule fillRule = protocol::FillRule::NonZero;
  Rect bounds;  // Of the geometry, before any stroke.
};

// How far a stroke can lie from its path.
double strokeReach(const protocol::Style& style);

// `bounds` with the area that its shadow can cover.
Rect withShadow(const Rect& bounds, const std::optional<protocol::Shadow>& shadow);

void paintShape(Easel& easel, const Shape& shape, Size size, const View& view);

}  // namespace offstage::renderer
