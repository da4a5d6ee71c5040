#include "renderer/scene/picture_painter.hpp"

#include <set>

#include "protocol/base/blame.hpp"
#include "renderer/drawables/painter_sizer.hpp"
#include "renderer/layout/lay_out.hpp"
#include "renderer/scene/cameras/camera_warnings.hpp"
#include "renderer/scene/cameras/lighting.hpp"
#include "renderer/scene/node_visitor.hpp"

namespace offstage::renderer {
namespace {

bool hasDepth(const protocol::Node& node, const Measurer& measurer) {
  const auto* clip = std::get_if<protocol::StencilClip>(node.clip.get());
  const auto hasOwn = [&](const protocol::Node& part) { return hasDepth(part, measurer); };
  return measurer.shows(node) && (starts3d(node) || (clip != nullptr && hasOwn(*clip->stencil)) ||
                                  std::ranges::any_of(node.children, hasOwn));
}

// Each camera that sees a node gives its warnings again.
void dropRepeats(std::vector<Warning>& warnings) {
  std::set<std::pair<WarningCode, std::string>> seen;
  std::erase_if(warnings, [&](const Warning& warning) {
    // How much an image is enlarged depends on the camera.
    const bool varies = warning.code == WarningCode::ImageEnlarged;
    return !seen.emplace(warning.code, warning.pointer + (varies ? "" : warning.detail)).second;
  });
}

}  // namespace

PicturePainter::PicturePainter(const PictureSetup& setup, Canvas& canvas, const Measurer& measurer,
                               WorkMeter& work)
    : setup_(setup), canvas_(canvas), work_(work) {
  states_.reserve(setup.cameras.size());
  for (const protocol::SceneCamera& camera : setup.cameras) {
    states_.push_back({CameraView(camera, setup.axes), measurer.seenBy(states_.size())});
  }
}

Recording PicturePainter::paint() {
  const protocol::Picture& picture = setup_.picture;
  const View screen = CameraView({}, setup_.axes).screen();
  if (picture.background) {
    canvas_.paintBackground(*picture.background, {picture.place.member("background")},
                            setup_.axes.logical, screen);
  }
  for (size_t camera = 0; camera < states_.size(); ++camera) paintThrough(camera);
  playDrawList(screen);

  Recording recording = canvas_.finish();
  if (states_.size() > 1) dropRepeats(recording.warnings);
  std::ranges::move(cameraWarnings(picture, setup_.axes), std::back_inserter(recording.warnings));
  if (setup_.view == protocol::ViewMode::Normals || setup_.view == protocol::ViewMode::Depth) {
    recolorFlatParts(recording.frame, flatView());
  }
  return recording;
}

void PicturePainter::paintThrough(size_t camera) {
  constexpr double kVisitWork = 60;
  const protocol::SceneCamera& fields = setup_.cameras[camera];
  const CameraState& state = states_[camera];
  if (!state.view.isInPicture()) return;
  canvas_.setCamera(camera, roundOut(state.view.scene().clip.rect));
  if (fields.background) {
    const Rect box = toRect(state.view.viewport());
    const double ratio = setup_.axes.pixelRatio;
    canvas_.paintViewport(*fields.background, {fields.place.member("background")},
                          {box.width() / ratio, box.height() / ratio}, state.view.screen());
  }
  if (!setup_.picture.scene) return;
  const SceneContext scene = sceneOf(camera, state.measurer, setup_.document.depthTest2d);
  const int64_t nodesBefore = canvas_.nodes();
  canvas_.group([&] { NodeVisitor(scene).visit(*setup_.picture.scene, state.view.scene()); });
  // The limit on nodes bounds the first camera's visit, so only the others are charged for.
  if (camera == 0) return;
  blame(fields.place, [&] {
    work_.charge(kVisitWork * static_cast<double>(canvas_.nodes() - nodesBefore),
                 "visiting the scene for each camera");
  });
}

// A list with `depthTest` is tested against the last camera that sees 3D.
void PicturePainter::playDrawList(const View& screen) {
  if (setup_.picture.draw.operations.empty()) return;
  size_t camera = states_.size() - 1;
  while (camera > 0 && !states_[camera].viewpoint) --camera;
  canvas_.setCamera(camera, roundOut(screen.clip.rect));
  const SceneContext scene = sceneOf(camera, states_[camera].measurer, setup_.document.depthTest2d);
  ListPlayer(scene).play(setup_.picture.draw, screen);
}

SceneContext PicturePainter::sceneOf(size_t camera, const Measurer& measurer, bool depthTest2d) {
  return {canvas_,
          measurer,
          setup_.axes.logical,
          depthTest2d,
          [this, camera] { return viewpointOf(camera); },
          [this, camera](const protocol::Node& node, Size box, const View& view) {
            paintMaskNode(camera, node, box, view);
          }};
}

void PicturePainter::paintMaskNode(size_t camera, const protocol::Node& node, Size box,
                                   const View& view) {
  if (hasDepth(node, states_[camera].measurer)) {
    throw Error(ErrorCode::InvalidValue,
                R"(a mask is 2D; draw the 3D nodes in "textures", and mask with that image)");
  }
  Resources& resources = states_[camera].measurer.resources();
  const LayoutBoxes boxes = layOut(node, box, view.yUp, PainterSizer(resources), work_);
  const Measurer measurer = Measurer(resources, boxes).seenBy(camera);
  const SceneContext scene = sceneOf(camera, measurer, false);
  NodeVisitor(scene).visit(node, view);
}

const Viewpoint* PicturePainter::viewpointOf(size_t camera) {
  CameraState& state = states_[camera];
  const std::optional<protocol::Node>& root = setup_.picture.scene;
  if (!std::exchange(state.searchedFor3d, true) && root && state.view.isInPicture() &&
      hasDepth(*root, state.measurer)) {
    if (camera > 0) work_.charge(static_cast<double>(setup_.axes.pixels.area()), "clearing depth");
    state.viewpoint = state.view.placed(setup_.frame(camera, sizeOf(state.view.viewport())));
    state.viewpoint->view = setup_.view;
    addLighting(*state.viewpoint, setup_.lights, setup_.document, state.measurer.resources());
    state.viewpoint->pixelRatio *= setup_.cameras[camera].zoom;
  }
  return state.viewpoint ? &*state.viewpoint : nullptr;
}

FlatView PicturePainter::flatView() const {
  FlatView flat{setup_.view};
  if (setup_.picture.background) {
    flat.backgrounds.push_back(setup_.picture.place.member("background"));
  }
  for (const protocol::SceneCamera& camera : setup_.cameras) {
    if (camera.background) flat.backgrounds.push_back(camera.place.member("background"));
  }
  for (const CameraState& state : states_) {
    flat.testedGreys.push_back(state.viewpoint ? state.viewpoint->flatGrey : 1);
  }
  return flat;
}

}  // namespace offstage::renderer
