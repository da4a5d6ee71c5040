#pragma once

#include <optional>

#include "protocol/model/paint.hpp"
#include "protocol/model/path.hpp"

namespace offstage::renderer {

// The inside of a path or, with a pen, its stroke. The pen is in the path's own space.
struct Figure {
  const protocol::Path& path;
  Affine toDevice;
  protocol::FillRule fillRule = protocol::FillRule::NonZero;
  const protocol::Pen* pen = nullptr;
};

// Contains every point that the figure covers.
Rect deviceBounds(const Figure& figure);

// How far, in pixels, a chord may stray from the curve that it stands for.
constexpr double kFlatness = 0.05;

// The most that a transform lengthens any vector.
double largestStretch(const Affine& transform);

// Half the pen's width in pixels, where it is widest. Zero for a fill.
double penRadius(const Figure& figure);

// How far from the path, in pixels, a cap or a join can reach.
double penReach(const Figure& figure);

// Whether the pen's dashes repeat several times in a pixel.
bool hasFineDashes(const Figure& figure);

// Whether they do, and their caps leave nothing to see of the gaps along a straight line.
bool capsCloseFineDashes(const Figure& figure);

// From a corner to the tip of its miter, for a pen of radius 1. Absent past the limit. The
// directions have length 1.
std::optional<Vec2> miterOffset(Vec2 in, Vec2 out, double limit);

// False if a figure is collapsed, has no pen width, or has coordinates that are not finite.
bool canCover(const Figure& figure);

}  // namespace offstage::renderer
