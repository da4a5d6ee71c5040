#include "server/golden/pairs/image_frames.hpp"

#include <fmt/core.h>

#include "renderer/image/input/decode.hpp"
#include "renderer/image/input/frame_count.hpp"
#include "renderer/image/ops/alpha.hpp"

namespace offstage::server {
namespace {

// A render makes up what little is missing, but a test would then judge pixels that no one drew.
[[noreturn]] void refuseCutFile() { throw Error(ErrorCode::InvalidAsset, "the file is cut short"); }

}  // namespace

ImageFrames::ImageFrames(std::string file, const Limits& limits)
    : file_(std::move(file)), limits_(limits) {
  const renderer::ImageHeader header = renderer::readImageHeader(file_, limits);
  size_ = header.size();
  if (renderer::lacksLastBytes(file_, limits)) refuseCutFile();
  if (renderer::countImageFrames(file_) < 2) return;
  renderer::AnimationFile animation = renderer::readAnimation(file_);
  if (animation.isCutShort) refuseCutFile();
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
