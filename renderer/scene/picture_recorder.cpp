#include "renderer/scene/picture_recorder.hpp"

#include "protocol/base/blame.hpp"
#include "renderer/drawables/painter_sizer.hpp"
#include "renderer/layout/lay_out.hpp"
#include "renderer/scene/auto_size.hpp"
#include "renderer/scene/picture_painter.hpp"
#include "renderer/scene/scene_framing.hpp"

namespace offstage::renderer {
namespace {

// Clearing, reading back and encoding.
constexpr double kOutputWorkPerPixel = 3;

const protocol::Picture& pictureOf(const protocol::Document& document,
                                   std::optional<size_t> texture) {
  return texture ? document.textures[*texture].picture : document.picture;
}

}  // namespace

PictureRecorder::PictureRecorder(const protocol::DocumentSource& source, Libraries& libraries,
                                 BitmapCaches& bitmaps, AssetLoader& assets, WorkMeter& work,
                                 Subjects subjects)
    : source_(source),
      limits_(libraries.limits),
      bitmaps_(bitmaps),
      work_(work),
      subjects_(subjects),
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

void PictureRecorder::showToFraming(const protocol::Document& document, const CameraKey& key,
                                    Framing& framing) {
  const protocol::Picture& picture = pictureOf(document, key.texture);
  const LayoutBoxes boxes = boxesOf(document, picture);
  addToFraming(*picture.scene, document.yUp, Measurer(resources_, boxes).seenBy(key.index), work_,
               framing);
}

// One viewpoint serves every frame, so that a turning model neither jumps nor leaves the picture.
// Only a camera that itself moves has one for each frame.
Viewpoint PictureRecorder::viewpointOf(const protocol::Document& document, const CameraKey& key,
                                       const protocol::SceneCamera& camera, PixelSize size) {
  if (const auto known = viewpoints_.find(key); known != viewpoints_.end()) return known->second;
  Framing framing(camera.in3d, size, camera.rotation);
  if (camera.reframes) {
    showToFraming(document, key, framing);
    return framing.finish();
  }
  const protocol::Document& first = source_.document();
  const protocol::Frames frames = first.frames.value_or(protocol::Frames{});
  const double workBefore = work_.repeatedWork();
  if (key.index > 0 && frames.count > 1) {
    work_.charge((frames.count - 1) * source_.readingWork(), "framing the meshes");
  }
  showToFraming(first, key, framing);
  for (int i = 1; i < frames.count; ++i) {
    showToFraming(source_.at(first.time + frames.startOf(i)), key, framing);
  }
  work_.markUnrepeated(work_.repeatedWork() - workBefore);
  return viewpoints_[key] = framing.finish();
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
  // If an image is held back at the wanted ratio, the whole picture is drawn smaller, and keeps its
  // proportions.
  const double ratio = width / logical;
  resources_.resolution = {ratio * std::min(1.0, measureAt(ratio).second / root)};
}

void PictureRecorder::startFrame(double time) {
  resources_.models.startFrame(time);
  const protocol::Document& first = source_.document();
  resources_.shaders.startFrame(time, first.frames.value_or(protocol::Frames{.fps = 60}).fps);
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

  const protocol::NamedPicture* named = texture ? &document.textures[*texture] : nullptr;
  const protocol::SceneCamera sole{.in3d =
                                       named && named->camera ? *named->camera : document.camera};
  const std::span<const protocol::SceneCamera> cameras =
      picture.cameras.empty() ? std::span(&sole, 1) : std::span(picture.cameras);
  const PictureSetup setup{.document = document,
                           .picture = picture,
                           .axes = {logical, size, ratio, document.yUp},
                           .view = texture ? protocol::ViewMode::Color : document.view,
                           .cameras = cameras,
                           .lights = named && named->lights ? named->lights : document.lights,
                           .frame = [&](size_t index, PixelSize viewport) {
                             return viewpointOf(document, {texture, index}, cameras[index],
                                                viewport);
                           }};
  Canvas canvas(size, bitmaps_, limits_, work_, subjects_);
  return PicturePainter(setup, canvas, measurer, work_).paint();
}

}  // namespace offstage::renderer
