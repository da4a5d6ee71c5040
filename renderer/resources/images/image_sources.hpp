#pragma once

#include <map>
#include <unordered_map>
#include <utility>

#include "renderer/assets/asset_loader.hpp"
#include "renderer/assets/image_library.hpp"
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
  SourceImage sourceOf(const AssetPtr& asset);
  // The same, but it may also be an SVG.
  SourceImage sourceOfFile(const AssetPtr& asset);

  // The frame of an animated file that shows now, if it plays. `play` is the image's field.
  const SourceImage& findPlaying(std::string_view src, std::optional<bool> play);
  // `playsUnasked` is the `src` that the document takes its frames from, if any. That image plays
  // even without `"play": true`.
  void setTime(double time, std::string_view playsUnasked);
  double time() const { return time_; }

  // Throws what is wrong with the atlas file itself, if anything.
  void openAtlas(std::string_view src);
  // A frame of the atlas that `src` names, as it was before packing. `page` is the image's field.
  const SourceImage& findFrame(std::string_view src, std::string_view name, std::string_view page);

  // What `texture:NAME` reads from now on. It was rendered at `pixelRatio`.
  void setTexture(std::string_view name, PremultipliedImage image, double pixelRatio,
                  const Digest& commands);

  AssetLoader& assets() { return assets_; }
  ImageLibrary& library() { return library_; }

  // Time spent on reading, decoding and resampling since the last call.
  double takeMs() { return std::exchange(ms_, 0); }

 private:
  SourceImage sourceOfSvg(const AssetPtr& asset);

  // These are in atlas_frames.cpp.
  bool isImage(const Asset& file);
  const SpriteAtlas& atlasOf(const Asset& file);
  SourceImage loadFrame(std::string_view src, std::string_view name, std::string_view otherPage);
  SourceImage sourceOfFrame(const AtlasFrame& frame, const SpritePage& page,
                            const AssetPtr& pageFile);
  [[noreturn]] void refuseAtlasAsImage(const Asset& file);

  AssetLoader& assets_;
  ImageLibrary& library_;
  WorkMeter& work_;
  std::unordered_map<std::string_view, SourceImage, SrcHash> files_;
  std::unordered_map<std::string_view, SourceImage> textures_;
  std::unordered_map<Digest, std::shared_ptr<const SpriteAtlas>, Digest::Hash> atlases_;
  using FrameAndPage = std::pair<std::string_view, std::string_view>;
  std::unordered_map<std::string_view, std::map<FrameAndPage, SourceImage>> frames_;
  std::unordered_map<std::string_view, PlayingImage, SrcHash> playing_;
  double time_ = 0;
  std::string_view playsUnasked_;
  double ms_ = 0;
};

}  // namespace offstage::renderer
