#include "renderer/scene/cameras/camera_warnings.hpp"

#include "renderer/record/warning_log.hpp"

namespace offstage::renderer {
namespace {

void warnOfViewport(const protocol::SceneCamera& camera, const PictureAxes& axes, WarningLog& log) {
  // One that is animated may slide in or open.
  if (!camera.viewport || camera.reframes) return;
  const auto warn = [&](const char* detail) {
    log.add(WarningCode::NothingToDraw, detail, camera.place.member("viewport"));
  };
  const Rect& written = *camera.viewport;
  const Rect unitSquare{0, 0, 1, 1};
  if (unitSquare.contains(written) && std::min(axes.logical.width, axes.logical.height) > 2) {
    warn("the viewport lies within one pixel; it counts pixels, and not shares of the picture");
  } else if (!CameraView(camera, axes).isInPicture()) {
    warn("the viewport covers no pixel of the picture");
  }
}

void warnOfUnseenNodes(const protocol::Node& node, protocol::CameraMask inherited,
                       WarningLog& log) {
  // An empty list hides a node on purpose.
  if (!node.drawable.visible || node.cameras == 0) return;
  const protocol::CameraMask seenBy = node.cameras & inherited;
  if (seenBy == 0) {
    return log.add(
        WarningCode::NothingToDraw,
        R"(no camera sees this node, as the "cameras" above it leave out all of its own)",
        node.drawable.place.member("cameras"));
  }
  for (const protocol::Node& child : node.children) warnOfUnseenNodes(child, seenBy, log);
}

}  // namespace

std::vector<Warning> cameraWarnings(const protocol::Picture& picture, const PictureAxes& axes) {
  if (picture.cameras.empty()) return {};
  WarningLog log;
  for (const protocol::SceneCamera& camera : picture.cameras) warnOfViewport(camera, axes, log);
  if (picture.scene) {
    warnOfUnseenNodes(*picture.scene, protocol::kAllCameras, log);
  } else if (!picture.draw.operations.empty()) {
    log.add(WarningCode::NothingToDraw,
            R"(cameras see only the "scene", and not "draw"; put that in a node of type "list")",
            picture.place.member("cameras"));
  }
  return log.take();
}

}  // namespace offstage::renderer
