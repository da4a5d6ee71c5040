#pragma once

#include <map>
#include <unordered_map>
#include <utility>

#include "renderer/assets/asset_loader.hpp"
#include "renderer/assets/image_library.hpp"
#include "renderer/resources/images/source_image.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// The atlases of one render, and the frames that it takes from them.
class AtlasFrames {
 public:
  // Time spent on reading and cutting is added to `ms`.
  AtlasFrames(AssetLoader& assets, ImageLibrary& library, WorkMeter& work, double& ms)
      : assets_(assets), library_(library), work_(work), ms_(ms) {}
  AtlasFrames(const AtlasFrames&) = delete;

  // Throws what is wrong with the atlas file itself, if anything.
  void open(std::string_view src);
  // A frame of the atlas that `src` names, as it was before packing. `page` is the image's field.
  const SourceImage& find(std::string_view src, std::string_view name, std::string_view page);

  // For an atlas that is named where an image must be. The message lists some of its frames.
  [[noreturn]] void refuseAsImage(const Asset& file);

 private:
  using FrameAndPage = std::pair<std::string_view, std::string_view>;

  bool isImage(const Asset& file);
  const SpriteAtlas& atlasOf(const Asset& file);
  SourceImage loadFrame(std::string_view src, std::string_view name, std::string_view otherPage);
  SourceImage sourceOfFrame(const AtlasFrame& frame, const SpritePage& page,
                            const AssetPtr& pageFile);

  AssetLoader& assets_;
  ImageLibrary& library_;
  WorkMeter& work_;
  double& ms_;
  std::unordered_map<Digest, std::shared_ptr<const SpriteAtlas>, Digest::Hash> atlases_;
  std::unordered_map<std::string_view, std::map<FrameAndPage, SourceImage>> frames_;  // By `src`.
};

}  // namespace offstage::renderer
