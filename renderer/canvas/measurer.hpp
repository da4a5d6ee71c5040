#pragma once

#include <set>
#include <unordered_map>
#include <utility>
#include <variant>

#include "protocol/model/document.hpp"
#include "renderer/canvas/image_painter.hpp"
#include "renderer/canvas/point_painter.hpp"
#include "renderer/canvas/shape_painter.hpp"
#include "renderer/canvas/text_painter.hpp"
#include "renderer/canvas/triangle_painter.hpp"

namespace offstage::renderer {

// A drawable with its box known and its assets found.
struct Measured {
  const protocol::Drawable* drawable = nullptr;
  Size size;
  std::variant<std::monostate, Shape, LoadedImage, SetText, LoadedTriangles, Dots> content;
  Vec2 offset;  // What a layout adds to its position.
};

// The size and place that a layout gives a drawable.
struct Slot {
  protocol::Extent width;
  protocol::Extent height;
  Vec2 offset;
  bool rounded = false;  // To whole pixels.
  // What the layouts round it hold, from its top left. Absent if it lies inside them.
  std::optional<Rect> passedRoom;
};

using Slots = std::unordered_map<const protocol::Drawable*, Slot>;

// Finds the box of a drawable, which can take loading an image or setting a text.
class Measurer {
 public:
  Measurer(const protocol::Document& document, ImageSources& images, Typesetter& typesetter,
           WorkMeter& work);

  Measured measure(const protocol::Drawable& drawable) {
    return slots_.empty() ? measure(drawable, drawable.width, drawable.height)
                          : measureInSlot(drawable);
  }
  // With other sizes than the drawable's own.
  Measured measure(const protocol::Drawable& drawable, const protocol::Extent& width,
                   const protocol::Extent& height);
  double longestWord(const protocol::Text& text) {
    return typesetter_.longestWord(text, fonts_, work_);
  }

  Slots exchangeSlots(Slots slots) { return std::exchange(slots_, std::move(slots)); }
  WorkMeter& work() { return work_; }
  // Of all the text measured so far.
  const std::set<std::shared_ptr<const Face>>& faces() const { return faces_; }

 private:
  Measured measureInSlot(const protocol::Drawable& drawable);

  ImageSources& images_;
  Typesetter& typesetter_;
  WorkMeter& work_;
  std::vector<DocumentFont> fonts_;
  std::set<std::shared_ptr<const Face>> faces_;
  Slots slots_;
};

}  // namespace offstage::renderer
