#include "server/sheets/repacking.hpp"

#include <fmt/core.h>

#include "renderer/aseprite/aseprite_painter.hpp"
#include "renderer/image/input/animation_player.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/pack/sheet/frame_names.hpp"
#include "renderer/svg/svg.hpp"
#include "server/sheets/atlas_repacking.hpp"
#include "server/sheets/sprite_frames.hpp"

namespace offstage::server {
namespace {

renderer::LoadedSprite repackAseprite(const SpriteLoader& loader,
                                      const protocol::SpriteSource& source,
                                      std::string_view bytes) {
  const renderer::AsepriteFile file = renderer::readAseprite(bytes, loader.limits);
  if (file.size.area() > loader.limits.maxSourcePixels) {
    throw limitError(Limit::SourcePixels,
                     fmt::format("it is {}x{}; the limit is {} pixels (<limit>)", file.size.width,
                                 file.size.height, loader.limits.maxSourcePixels));
  }
  const bool firstOnly = source.allFrames == false;
  std::vector<renderer::FrameDetails> details{{source.name}};
  std::vector<renderer::FrameSequence> animations;
  if (!firstOnly && (file.frames.size() > 1 || !file.tags.empty())) {
    details.clear();
    for (const renderer::AsepriteFrame& frame : file.frames) {
      details.push_back(
          {.name = renderer::numberedName(stemOf(source), details.size()), .ms = frame.ms});
    }
    animations = renderer::sequencesOfTags(file.tags, details, stemOf(source), loader.limits);
  }
  loader.work.charge(1.0 * file.slices.size() * details.size(), "reading sprites");
  renderer::applySlices(file.slices, file.size, details);

  SpriteFrames frames(loader, source);
  renderer::AsepritePainter painter(file, loader.limits, loader.work);
  for (renderer::FrameDetails& frame : details)
    frames.addPicture(painter.nextFrame(), std::move(frame));
  renderer::LoadedSprite sprite = frames.take();
  sprite.animations = std::move(animations);
  return sprite;
}

renderer::LoadedSprite repackAnimatedImage(const SpriteLoader& loader,
                                           const protocol::SpriteSource& source,
                                           std::string_view bytes, renderer::AnimationFile file) {
  const protocol::Frames timing = renderer::framesOf(file);
  const bool isCutShort = file.isCutShort;
  const renderer::ImageHeader header = renderer::readImageHeader(bytes, loader.limits);
  renderer::StraightAnimationPlayer player(std::move(file), header);
  SpriteFrames frames(loader, source);
  renderer::FrameSequence sequence{.name = stemOf(source), .plays = timing.plays};
  for (int frame = 0; frame < timing.count; ++frame) {
    // To the microsecond, so that equal delays stay equal.
    const double ms = std::round(1e6 * (timing.startOf(frame + 1) - timing.startOf(frame))) / 1000;
    frames.charge(header.size());
    loader.work.charge(header.workPerPixel * player.pixelsBetween(frame - 1, frame),
                       "reading sprites");
    frames.addPicture(player.frame(frame),
                      {.name = renderer::numberedName(sequence.name, frame), .ms = ms});
    sequence.frames.push_back(frame);
    sequence.ms.push_back(ms);
  }
  renderer::LoadedSprite sprite = frames.take();
  sprite.animations.push_back(std::move(sequence));
  if (isCutShort) {
    sprite.warnings.push_back({WarningCode::ImageCutShort,
                               fmt::format("the file is cut short after {} frames", timing.count)});
  }
  return sprite;
}

std::optional<renderer::LoadedSprite> repackByKind(const SpriteLoader& loader,
                                                   const protocol::SpriteSource& source,
                                                   renderer::AssetLoader& files) {
  const std::string& bytes = files.load(source.src)->bytes;
  if (renderer::looksLikeAseprite(bytes)) return repackAseprite(loader, source, bytes);
  const bool all = source.allFrames.value_or(loader.options.allFrames);
  if (!renderer::looksLikeSvg(bytes) && renderer::looksLikeAtlas(bytes)) {
    if (all) return repackAtlas(loader, source, files);
    throw Error(ErrorCode::UnsupportedFormat,
                R"(it is not an image; if it is an atlas, give "frames": "all" to repack it)");
  }
  if (!all) return std::nullopt;
  renderer::AnimationFile animation = renderer::readAnimation(bytes);
  if (animation.pieces.size() < 2) return std::nullopt;
  return repackAnimatedImage(loader, source, bytes, std::move(animation));
}

}  // namespace

std::optional<renderer::LoadedSprite> repackFrames(const SpriteLoader& loader,
                                                   const protocol::SpriteSource& source,
                                                   renderer::AssetLoader& files) {
  std::optional<renderer::LoadedSprite> sprite = repackByKind(loader, source, files);
  if (!sprite) return sprite;
  for (const renderer::FrameSequence& animation : sprite->animations) {
    protocol::checkSpriteName(animation.name);
  }
  return sprite;
}

}  // namespace offstage::server
