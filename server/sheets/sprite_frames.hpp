#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "renderer/support/new_warnings.hpp"
#include "server/sheets/sprite_loader.hpp"

namespace offstage::server {

// Makes the trimmed frames of one sprite, at each scale of its sheet. It cannot be used twice.
class SpriteFrames {
 public:
  SpriteFrames(const SpriteLoader& loader, const protocol::SpriteSource& source);

  renderer::LoadedSprite fromImage(std::string_view file);
  renderer::LoadedSprite fromDocument(Place document, const protocol::ParamValues& params,
                                      renderer::Engine& engine, renderer::AssetSource& assets);

  // Or hand over pictures, each as large as an image file would be, and then take them all.
  // `normals`, if there are any, has the picture's size.
  void addPicture(const renderer::StraightImage& image, renderer::FrameDetails details,
                  std::optional<renderer::StraightImage> normals = std::nullopt);
  renderer::LoadedSprite take();

  // For one pass over an image: decoding, resampling or trimming.
  void charge(PixelSize size) const;

 private:
  void render(Place document, const protocol::ParamValues& params, double scale,
              renderer::Engine& engine, renderer::AssetSource& assets,
              const std::function<void(renderer::RenderedFrame)>& take);
  void addAtEachScale(const renderer::StraightImage& image, bool trim);
  void forEachScale(const renderer::StraightImage& image,
                    const std::function<void(const renderer::StraightImage&, double scale)>& take);
  void addNormals(renderer::Cutout& cutout, const renderer::StraightImage& normals);
  void drawSvg(std::string_view file);
  void decodeBitmap(std::string_view file);
  PixelSize sizeAt(Size natural, double scale) const;
  void add(const renderer::StraightImage& image, double scale, bool trim);
  void hold(const renderer::StraightImage& pixels);
  void checkFitsPage(PixelSize size) const;

  const SpriteLoader& loader_;
  bool trim_;
  renderer::LoadedSprite sprite_;
  std::map<double, std::vector<renderer::Cutout>> byScale_;
  size_t rendered_ = 0;
  int64_t heldBytes_ = 0;
  renderer::NewWarnings newWarnings_;
};

}  // namespace offstage::server
