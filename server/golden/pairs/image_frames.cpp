#include "server/golden/pairs/image_frames.hpp"

#include <fmt/core.h>

#include "renderer/image/input/decode.hpp"
#include "renderer/image/input/frame_count.hpp"
#include "renderer/image/ops/alpha.hpp"

namespace offstage::server {

ImageFrames::ImageFrames(std::string file, const Limits& limits)
    : file_(std::move(file)), limits_(limits) {
  const renderer::ImageHeader header = renderer::readImageHeader(file_, limits);
  size_ = header.size();
  if (renderer::countImageFrames(file_) < 2) return;
  renderer::AnimationFile animation = renderer::readAnimation(file_);
  hidesFrames_ = animation.pieces.size() < 2;
  if (hidesFrames_) return;
  count_ = animation.pieces.size();
  if (const double pixels = size_.area() * static_cast<double>(count_);
      pixels > limits.maxTotalPixels) {
    throw limitError(Limit::TotalPixels,
                     fmt::format("{} frames of {}x{} are {} pixels; the limit is {} (<limit>)",
                                 count_, size_.width, size_.height, pixels, limits.maxTotalPixels));
  }
  player_.emplace(std::move(animation), header);
}

DiffInput ImageFrames::frame(size_t index) {
  if (!player_) return decodeDiffInput(file_, limits_);
  renderer::PremultipliedImage canvas = player_->frame(static_cast<int>(index));
  return {{{}, renderer::unpremultiply(std::move(canvas))}};
}

}  // namespace offstage::server
