#pragma once

#include <map>

#include "protocol/document_source.hpp"
#include "renderer/scene/cameras/camera.hpp"
#include "renderer/scene/scene_context.hpp"

namespace offstage::renderer {

// Everything before the sort, for all the frames and textures of one render.
class PictureRecorder {
 public:
  PictureRecorder(const protocol::DocumentSource& source, Libraries& libraries,
                  BitmapCaches& bitmaps, AssetLoader& assets, WorkMeter& work,
                  Subjects subjects = Subjects::Skipped);

  // Sets the time that animated image files and the clips of models follow.
  void startFrame(double time);

  // Paints the background, scene and draw list of `document`, which is the source at some time, or
  // of one of its textures.
  Recording record(const protocol::Document& document, std::optional<size_t> texture = {});

  // Chooses the pixel ratio at which the picture is `width` pixels wide, for all that follows.
  void fitWidth(const protocol::Document& document, int width);

  Resources& resources() { return resources_; }

 private:
  struct CameraKey {
    std::optional<size_t> texture;
    size_t index = 0;  // Among that picture's cameras.

    auto operator<=>(const CameraKey&) const = default;
  };

  LayoutBoxes boxesOf(const protocol::Document& document, const protocol::Picture& picture);
  void showToFraming(const protocol::Document& document, const CameraKey& key, Framing& framing);
  Viewpoint viewpointOf(const protocol::Document& document, const CameraKey& key,
                        const protocol::SceneCamera& camera, PixelSize size);

  const protocol::DocumentSource& source_;
  const Limits& limits_;
  BitmapCaches& bitmaps_;
  WorkMeter& work_;
  Subjects subjects_;
  Resources resources_;
  std::map<CameraKey, Viewpoint> viewpoints_;
};

}  // namespace offstage::renderer
