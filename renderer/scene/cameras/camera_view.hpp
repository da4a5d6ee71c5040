#pragma once

#include "protocol/model/cameras.hpp"
#include "renderer/record/projection.hpp"
#include "renderer/record/view.hpp"

namespace offstage::renderer {

// A picture's size, and how its scene counts.
struct PictureAxes {
  Size logical;
  PixelSize pixels;
  double pixelRatio = 1;
  bool yUp = false;
};

// Where one camera puts the scene in a picture.
class CameraView {
 public:
  CameraView(const protocol::SceneCamera& camera, const PictureAxes& picture);

  // Its edges are rounded to whole pixels, so that two which meet leave no seam.
  const PixelRect& viewport() const { return viewport_; }
  bool isInPicture() const { return !scene_.clip.rect.empty(); }

  // What the scene's root is painted under.
  const View& scene() const { return scene_; }
  // Counts logical pixels from the viewport's top left, with no zoom or rotation.
  View screen() const;

  // `framed` is for a picture of the viewport's size.
  Viewpoint placed(Viewpoint framed) const;

 private:
  double zoom_;
  double pixelRatio_;
  PixelRect viewport_;
  View scene_;
};

}  // namespace offstage::renderer
