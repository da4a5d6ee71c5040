#pragma once

#include "renderer/drawables/measured.hpp"

namespace offstage::renderer {

// Measures the drawables of one picture, each in the box that layout gave it.
class Measurer {
 public:
  Measurer(Resources& resources, const LayoutBoxes& boxes) : resources_(resources), boxes_(boxes) {}

  Measured measure(const protocol::Drawable& drawable) const {
    const auto placed = boxes_.find(&drawable);
    if (placed != boxes_.end()) return Measured({drawable, placed->second, resources_});
    return Measured({drawable, {drawable.width, drawable.height}, resources_});
  }

  Resources& resources() const { return resources_; }

 private:
  Resources& resources_;
  const LayoutBoxes& boxes_;
};

}  // namespace offstage::renderer
