#pragma once

#include "renderer/drawables/measured.hpp"

namespace offstage::renderer {

// Measures the drawables of one picture, each in the box that layout gave it.
class Measurer {
 public:
  Measurer(Resources& resources, const LayoutBoxes& boxes) : resources_(resources), boxes_(boxes) {}

  Measured measure(const protocol::Drawable& drawable) const {
    return Measured({drawable, boxOf(drawable), resources_});
  }

  // The same, for the camera of that index.
  Measurer seenBy(size_t camera) const {
    Measurer other = *this;
    other.camera_ = protocol::CameraMask{1} << camera;
    return other;
  }
  // Its own width and height, if no layout places it.
  LayoutBox boxOf(const protocol::Drawable& drawable) const {
    const auto placed = boxes_.find(&drawable);
    return placed != boxes_.end() ? placed->second : LayoutBox{drawable.width, drawable.height};
  }
  // False if neither the node nor its subtree is drawn.
  bool shows(const protocol::Node& node) const {
    return node.drawable.visible && (node.cameras & camera_) != 0;
  }

  Resources& resources() const { return resources_; }

 private:
  Resources& resources_;
  const LayoutBoxes& boxes_;
  protocol::CameraMask camera_ = protocol::kAllCameras;
};

}  // namespace offstage::renderer
