#pragma once

#include <optional>

#include "renderer/assets/asset.hpp"
#include "renderer/image/input/animation_player.hpp"
#include "renderer/resources/images/source_image.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// An image file that follows the time of one render.
class PlayingImage {
 public:
  // `still` is what the file shows when it does not play. Time spent on decoding is added to `ms`.
  PlayingImage(AssetPtr asset, SourceImage still, const Limits& limits, double& ms);
  PlayingImage(const PlayingImage&) = delete;

  // It is good until the next call with another time.
  const SourceImage& at(double time, WorkMeter& work);

 private:
  PremultipliedImage resampleFrame(const Rect& crop, PixelSize size);

  AssetPtr asset_;
  SourceImage source_;
  protocol::Frames frames_;
  std::optional<AnimationPlayer> player_;  // Absent for a still.
  int frame_ = -1;
  double& ms_;
};

}  // namespace offstage::renderer
