#pragma once

#include <optional>

#include "protocol/model/document.hpp"

namespace offstage::renderer {

// How a kind of drawable responds to the size that a layout gives it.
enum class Sizing {
  AnyBox,        // It can be drawn in any box, as a rect can.
  FixedContent,  // It needs the room that its content takes, as a path does.
  KeepsAspect,   // One side follows from the other, as an image's does.
  Wraps,         // It gets taller as it gets narrower, as text does.
};

// How far a box can shrink along one axis.
struct Floors {
  Floors plus(double length) const { return {tight + length, least + length}; }

  double tight = 0;  // The smallest size that spoils nothing, such as by splitting a word.
  double least = 0;  // The smallest size that its text allows.
};

struct ContentSize {
  Size size;
  Floors heightFloors;
  std::optional<double> baseline;  // Of its first line of text, from its top.
};

// All that layout needs to know about drawables.
class Sizer {
 public:
  virtual ~Sizer() = default;

  virtual Sizing sizingOf(const protocol::Drawable& drawable) const = 0;
  // True if the node leaves its parent's plane.
  virtual bool leavesParentPlane(const protocol::Node& node) const = 0;
  // With these sides in place of the drawable's own.
  virtual ContentSize measure(const protocol::Drawable& drawable, const protocol::Extent& width,
                              const protocol::Extent& height) const = 0;
  // True if it keeps its aspect, and a box of another aspect would distort it.
  virtual bool distorts(const protocol::Drawable& drawable) const = 0;
  // Of a drawable that wraps: the least width at which no word is split.
  virtual double longestWord(const protocol::Drawable& drawable) const = 0;
};

}  // namespace offstage::renderer
