#pragma once

#include <unordered_map>
#include <utility>

#include "renderer/assets/asset_loader.hpp"
#include "renderer/assets/image_library.hpp"
#include "renderer/canvas/source_image.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage {

// The images of one render, by `src`.
class ImageSources {
 public:
  ImageSources(AssetLoader& assets, ImageLibrary& library, WorkMeter& work)
      : assets_(assets), library_(library), work_(work) {}
  ImageSources(const ImageSources&) = delete;
  ~ImageSources() { library_.endRender(); }

  const SourceImage& find(std::string_view src);
  SourceImage sourceOf(const AssetPtr& asset);

  // What `texture:NAME` reads from now on. It was rendered at `pixelRatio`.
  void setTexture(std::string_view name, PremultipliedImage image, double pixelRatio);

  AssetLoader& assets() { return assets_; }

  // Time spent on reading, decoding and resampling since the last call.
  double takeMs() { return std::exchange(ms_, 0); }

 private:
  AssetLoader& assets_;
  ImageLibrary& library_;
  WorkMeter& work_;
  std::unordered_map<std::string_view, SourceImage> files_;
  std::unordered_map<std::string_view, SourceImage> textures_;
  double ms_ = 0;
};

constexpr std::string_view kTexturePrefix = "texture:";

}  // namespace offstage
