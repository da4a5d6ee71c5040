#pragma once

#include <unordered_map>
#include <utility>

#include "renderer/assets/asset_loader.hpp"
#include "renderer/assets/image_library.hpp"
#include "renderer/resources/images/atlas_frames.hpp"
#include "renderer/resources/images/playing_image.hpp"
#include "renderer/resources/images/source_image.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// The images of one render, by `src`.
class ImageSources {
 public:
  ImageSources(AssetLoader& assets, ImageLibrary& library, WorkMeter& work)
      : assets_(assets), library_(library), work_(work) {}
  ImageSources(const ImageSources&) = delete;
  ~ImageSources() { library_.endRender(); }

  const SourceImage& find(std::string_view src);
  SourceImage sourceOfBitmap(const AssetPtr& asset);
  // The same, but it may also be an SVG.
  SourceImage sourceOfFile(const AssetPtr& asset);

  // The frame of an animated file that shows now, if it plays. `play` is the image's field.
  const SourceImage& findPlaying(std::string_view src, std::optional<bool> play);
  // `playsUnasked` is the `src` that the document takes its frames from, if any. That image plays
  // even without `"play": true`.
  void setTime(double time, std::string_view playsUnasked);
  double time() const { return time_; }

  // What `texture:NAME` reads from now on. It was rendered at `pixelRatio`.
  void setTexture(std::string_view name, PremultipliedImage image, double pixelRatio,
                  const Digest& commands);

  AssetLoader& assets() { return assets_; }
  AtlasFrames& atlasFrames() { return atlasFrames_; }
  ImageLibrary& library() { return library_; }

  // Time spent on reading, decoding and resampling since the last call.
  double takeMs() { return std::exchange(ms_, 0); }

 private:
  SourceImage sourceOfSvg(const AssetPtr& asset);

  AssetLoader& assets_;
  ImageLibrary& library_;
  WorkMeter& work_;
  std::unordered_map<std::string_view, SourceImage, SrcHash> files_;
  std::unordered_map<std::string_view, SourceImage> textures_;
  std::unordered_map<std::string_view, PlayingImage, SrcHash> playing_;
  double time_ = 0;
  std::string_view playsUnasked_;
  double ms_ = 0;
  AtlasFrames atlasFrames_{assets_, library_, work_, ms_};
};

}  // namespace offstage::renderer
