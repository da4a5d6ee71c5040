#pragma once

#include <optional>
#include <string>

#include "renderer/image/input/animation_player.hpp"
#include "server/diff/diff_input.hpp"

namespace offstage::server {

// The frames of an image file, which is most often a still.
class ImageFrames {
 public:
  // Reads only the header. Throws InvalidAsset, UnsupportedFormat or LimitExceeded.
  ImageFrames(std::string file, const Limits& limits);
  ImageFrames(const ImageFrames&) = delete;
  ImageFrames& operator=(const ImageFrames&) = delete;
  ~ImageFrames() = default;

  const std::string& file() const { return file_; }
  PixelSize size() const { return size_; }
  size_t count() const { return count_; }
  // It is an animation whose later frames cannot be read, so count() is 1.
  bool hidesFrames() const { return hidesFrames_; }

  // Throws InvalidAsset.
  DiffInput frame(size_t index);

 private:
  const std::string file_;
  const Limits& limits_;
  PixelSize size_;
  size_t count_ = 1;
  bool hidesFrames_ = false;
  std::optional<renderer::AnimationPlayer> player_;  // It points into the file.
};

}  // namespace offstage::server
