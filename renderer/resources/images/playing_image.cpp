#include "renderer/resources/images/playing_image.hpp"

#include <fmt/core.h>

#include "renderer/assets/image_library.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/image/input/frame_count.hpp"
#include "renderer/image/ops/resample.hpp"
#include "renderer/resources/images/load_timer.hpp"

namespace offstage::renderer {

PlayingImage::PlayingImage(AssetPtr asset, SourceImage still, const Limits& limits, double& ms)
    : asset_(std::move(asset)), source_(std::move(still)), ms_(ms) {
  AnimationFile animation = readAnimation(asset_->bytes);
  const size_t count = animation.pieces.size();
  if (animation.isCutShort) {
    source_.lostFrames = {WarningCode::ImageCutShort,
                          fmt::format("the animation is cut short or damaged after frame {}, and "
                                      "plays only that far",
                                      std::max<size_t>(count, 1))};
  }
  if (count == 0) {
    if (countImageFrames(asset_->bytes) == 1) return;
    source_.lostFrames = {
        WarningCode::UnsupportedFeature,
        "only a GIF, WebP or PNG can play, so this animation is drawn as a still"};
    return;
  }
  frames_ = framesOf(animation);
  player_.emplace(std::move(animation), readImageHeader(asset_->bytes, limits));
  source_.resample = std::bind_front(&PlayingImage::resampleFrame, this);
}

const SourceImage& PlayingImage::at(double time, WorkMeter& work) {
  constexpr double kWorkPerPixel = 4;
  if (!player_) return source_;
  const int frame = frames_.frameAt(time);
  if (frame == frame_) return source_;
  // Later frames may change far fewer pixels than the first.
  const double units = kWorkPerPixel * player_->pixelsBetween(frame_, frame);
  work.markUnrepeated(units);
  work.charge(units, "decoding images");
  frame_ = frame;
  source_.digest = digestOf(asset_->digest, digestOfBytes("frame"), frame);
  return source_;
}

PremultipliedImage PlayingImage::resampleFrame(const Rect& crop, PixelSize size) {
  const LoadTimer timer(ms_);
  return namingAsset(*asset_, [&] { return resample(player_.value().frame(frame_), crop, size); });
}

}  // namespace offstage::renderer
