#pragma once

#include "renderer/queue/reports/flat_views.hpp"
#include "renderer/scene/cameras/camera_view.hpp"
#include "renderer/scene/scene_context.hpp"

namespace offstage::renderer {

// A picture at one time, with what it takes from its document.
struct PictureSetup {
  const protocol::Document& document;
  const protocol::Picture& picture;
  PictureAxes axes;
  protocol::ViewMode view = protocol::ViewMode::Color;
  std::span<const protocol::SceneCamera> cameras;  // At least one.
  const std::optional<std::vector<protocol::Light>>& lights;
  // What the camera of that index sees in 3D, in a picture of that size.
  std::function<Viewpoint(size_t camera, PixelSize size)> frame;
};

// Paints a picture's background, then its scene through each camera, then its draw list.
class PicturePainter {
 public:
  PicturePainter(const PictureSetup& setup, Canvas& canvas, const Measurer& measurer,
                 WorkMeter& work);

  Recording paint();

 private:
  struct CameraState {
    CameraView view;
    Measurer measurer;
    std::optional<Viewpoint> viewpoint;
    bool searchedFor3d = false;
  };

  void paintThrough(size_t camera);
  void playDrawList(const View& screen);
  void paintMaskNode(size_t camera, const protocol::Node& node, Size box, const View& view);
  SceneContext sceneOf(size_t camera, const Measurer& measurer, bool depthTest2d);
  // Null if the camera sees nothing in 3D.
  const Viewpoint* viewpointOf(size_t camera);
  FlatView flatView() const;

  const PictureSetup& setup_;
  Canvas& canvas_;
  WorkMeter& work_;
  std::vector<CameraState> states_;  // One for each camera.
};

}  // namespace offstage::renderer
