#pragma once

#include <map>

#include "renderer/scene/stage.hpp"

namespace offstage::renderer {

// What lasts from one render to the next on the CPU side.
struct Libraries {
  explicit Libraries(const Limits& ceilings) : limits(ceilings), images(limits), models(limits) {}

  const Limits limits;
  ImageLibrary images;
  ModelLibrary models;
  Typesetter typesetter;
  BitmapCaches bitmaps;
};

// Everything before the sort, for all the frames and textures of one render.
class PictureRecorder {
 public:
  // `first` is the document at its first frame.
  PictureRecorder(const protocol::Document& first, Libraries& libraries, AssetLoader& assets,
                  WorkMeter& work);

  // Paints the background, scene and draw list of the document, or of one of its textures.
  Recording record(const protocol::Document& document, std::optional<size_t> texture = {});

  ImageSources& images() { return images_; }
  const Measurer& measurer() const { return measurer_; }
  double takeAssetMs() { return images_.takeMs() + models_.takeMs(); }

 private:
  Size logicalSizeOf(const protocol::Picture& picture);
  const Viewpoint& viewpointOf(std::optional<size_t> texture, PixelSize size);

  const protocol::Document& first_;
  Libraries& libraries_;
  WorkMeter& work_;
  ImageSources images_;
  ModelSources models_;
  Measurer measurer_;
  std::map<std::optional<size_t>, Viewpoint> viewpoints_;
};

}  // namespace offstage::renderer
