#include "renderer/scene/picture_recorder.hpp"

#include "protocol/base/blame.hpp"
#include "renderer/layout/lay_out.hpp"
#include "renderer/scene/auto_size.hpp"
#include "renderer/scene/lighting.hpp"
#include "renderer/scene/node_visitor.hpp"
#include "renderer/scene/space.hpp"

namespace offstage::renderer {
namespace {

// Clearing, reading back and encoding.
constexpr double kOutputWorkPerPixel = 3;

const protocol::Picture& pictureOf(const protocol::Document& document,
                                   std::optional<size_t> texture) {
  return texture ? document.textures[*texture].picture : document.picture;
}

bool hasDepth(const protocol::Node& node) {
  const auto* clip = std::get_if<protocol::StencilClip>(node.clip.get());
  return node.drawable.visible &&
         (starts3d(node) || (clip != nullptr && hasDepth(*clip->stencil)) ||
          std::any_of(node.children.begin(), node.children.end(), hasDepth));
}

}  // namespace

PictureRecorder::PictureRecorder(const protocol::DocumentSource& source, Libraries& libraries,
                                 BitmapCaches& bitmaps, AssetLoader& assets, WorkMeter& work)
    : source_(source),
      limits_(libraries.limits),
      bitmaps_(bitmaps),
      work_(work),
      resources_(source.document(), libraries, assets, work) {
  const protocol::Document& first = source.document();
  if (!first.frames) return;
  const double laterFrames = (first.frames->count - 1) * source.readingWork();
  blame(first.picture.place, "frames",
        [&] { work.charge(laterFrames, "reading the document for each frame"); });
  work.markUnrepeated(laterFrames);
}

LayoutBoxes PictureRecorder::boxesOf(const protocol::Document& document,
                                     const protocol::Picture& picture) {
  if (!document.hasLayout) return {};
  return layOut(picture, document.yUp, PainterSizer(resources_), work_);
}

// One viewpoint serves every frame, so that a turning model neither jumps nor leaves the picture.
const Viewpoint& PictureRecorder::viewpointOf(std::optional<size_t> texture, PixelSize size) {
  if (const auto known = viewpoints_.find(texture); known != viewpoints_.end())
    return known->second;
  const protocol::Document& first = source_.document();
  Framing framing(first.camera, size);
  const double workBefore = work_.repeatedWork();
  const auto add = [&](const protocol::Document& document) {
    const protocol::Picture& picture = pictureOf(document, texture);
    const LayoutBoxes boxes = boxesOf(document, picture);
    addToFraming(*picture.scene, first.yUp, Measurer(resources_, boxes), work_, framing);
  };
  add(first);
  const protocol::Frames frames = first.frames.value_or(protocol::Frames{});
  for (int i = 1; i < frames.count; ++i) add(source_.at(first.time + frames.startOf(i)));
  work_.markUnrepeated(work_.repeatedWork() - workBefore);
  return viewpoints_[texture] = framing.finish();
}

void PictureRecorder::fitWidth(const protocol::Document& document, int width) {
  const protocol::Picture& picture = document.picture;
  if (picture.width) {
    resources_.resolution = {1.0 * width / *picture.width};
    return;
  }
  // The picture's width, and that of its root before rounding.
  const auto measureAt = [&](double ratio) {
    resources_.resolution = {ratio, false};
    const LayoutBoxes boxes = boxesOf(document, picture);
    const Measurer measurer(resources_, boxes);
    return std::pair(logicalSizeOf(picture, document.yUp, measurer).width,
                     measurer.measure(picture.scene->drawable).size().width);
  };
  // At a ratio of 0, no image is held back by "enlarge": false.
  const auto [logical, root] = measureAt(0);
  if (const bool hasSize = logical > 0 && root > 0; !hasSize) {
    resources_.resolution = {document.pixelRatio};
    return;
  }
  // If one then is, the whole picture is drawn smaller, and keeps its proportions.
  const double ratio = width / logical;
  resources_.resolution = {ratio * std::min(1.0, measureAt(ratio).second / root)};
}

void PictureRecorder::startFrame(double time) {
  const protocol::Document& first = source_.document();
  if (!first.frames || !first.frames->fromSource) return resources_.images.setTime(time, {});
  // The delays are those of the file's frames from its first on.
  resources_.images.setTime(time - first.time, first.frames->src);
}

Recording PictureRecorder::record(const protocol::Document& document,
                                  std::optional<size_t> texture) {
  const protocol::Picture& picture = pictureOf(document, texture);
  const double ratio = resources_.resolution.pixelRatio;
  LayoutBoxes boxes = boxesOf(document, picture);
  const Measurer measurer(resources_, boxes);
  const Size logical = logicalSizeOf(picture, document.yUp, measurer);
  const PixelSize size = blame(picture.place, picture.width ? "height" : "width",
                               [&] { return protocol::outputSize(logical, ratio, limits_); });
  const Size output{size.width / ratio, size.height / ratio};
  fitRoot(picture, document.yUp, logical, output, measurer, boxes);
  work_.charge(kOutputWorkPerPixel * static_cast<double>(size.area()), "making the output");

  std::optional<Viewpoint> viewpoint;
  bool searched = false;
  const auto findViewpoint = [&]() -> const Viewpoint* {
    if (!std::exchange(searched, true) && picture.scene && hasDepth(*picture.scene)) {
      viewpoint = viewpointOf(texture, size);
      if (!texture) viewpoint->view = document.view;
      addLighting(*viewpoint, document.lights, document, resources_);
    }
    return viewpoint ? &*viewpoint : nullptr;
  };
  Canvas canvas(size, bitmaps_, limits_, work_);
  SceneContext scene{canvas, measurer, logical, document.depthTest2d, findViewpoint};
  scene.paintMaskNode = [&](const protocol::Node& node, Size box, const View& inMask) {
    if (hasDepth(node)) {
      throw Error(ErrorCode::InvalidValue,
                  R"(a mask is 2D; draw the 3D nodes in "textures", and mask with that image)");
    }
    const LayoutBoxes own = layOut(node, box, inMask.yUp, PainterSizer(resources_), work_);
    const Measurer ownMeasurer(resources_, own);
    const SceneContext flat{canvas, ownMeasurer,   logical,
                            false,  findViewpoint, scene.paintMaskNode};
    NodeVisitor(flat).visit(node, inMask);
  };
  const View view{.transform = Affine::scaling(ratio, ratio),
                  .clip = {{0, 0, 1.0 * size.width, 1.0 * size.height}}};
  if (picture.background)
    canvas.paintBackground(*picture.background, {picture.place.member("background")}, logical,
                           view);
  if (picture.scene) {
    View root = view;
    root.yUp = document.yUp;
    if (root.yUp) root.transform = view.transform * Affine{1, 0, 0, -1, 0, logical.height};
    canvas.group([&] { NodeVisitor(scene).visit(*picture.scene, root); });
  }
  ListPlayer(scene).play(picture.draw, view);
  return canvas.finish();
}

}  // namespace offstage::renderer
