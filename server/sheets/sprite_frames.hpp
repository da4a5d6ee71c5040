#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/sheets/sprite_loader.hpp"

namespace offstage::server {

// Makes the trimmed frames of one sprite, at each scale of its sheet. Use it for one call.
class SpriteFrames {
 public:
  SpriteFrames(const SpriteLoader& loader, const protocol::SpriteSource& source);

  renderer::LoadedSprite fromImage(std::string_view file);
  renderer::LoadedSprite fromDocument(Place document, const protocol::ParamValues& params,
                                      renderer::Engine& engine, renderer::AssetSource& assets);

 private:
  void drawSvg(std::string_view file);
  void decodeBitmap(std::string_view file);
  PixelSize sizeAt(Size natural, double scale) const;
  void charge(PixelSize size) const;
  void add(const renderer::StraightImage& image);
  void checkLastFitsPage() const;
  void addNewWarnings(std::vector<Warning> ofFrame);

  const SpriteLoader& loader_;
  bool trim_;
  renderer::LoadedSprite sprite_;
  int64_t heldBytes_ = 0;
  std::set<std::pair<WarningCode, std::string>> warned_;
};

}  // namespace offstage::server
