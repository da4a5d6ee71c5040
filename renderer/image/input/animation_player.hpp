#pragma once

#include "protocol/model/frames.hpp"
#include "renderer/image/codecs/animation_file.hpp"
#include "renderer/image/codecs/decoders.hpp"

namespace offstage::renderer {

// Of any file; one that is no animated GIF, WebP or PNG has one piece or none.
AnimationFile readAnimation(std::string_view file);
// It must have a piece.
protocol::Frames framesOf(const AnimationFile& animation);

// Makes the frames of an animation as browsers do. It holds one canvas, and goes on from the last
// frame that it made, so playing in order decodes each piece once.
template <PixelFormat Format>
class BasicAnimationPlayer {
 public:
  // The header's size has passed the limits.
  BasicAnimationPlayer(AnimationFile animation, const ImageHeader& header);

  // Upright, and good until the next call. Throws InvalidAsset.
  const Bitmap<Format>& frame(int index);

  // The pixels that are decoded to get from one frame, or from -1, to another.
  double pixelsBetween(int from, int to) const;

 private:
  int firstPieceBetween(int from, int to) const;
  PixelRect shownOf(int piece) const;
  PixelRect uprightAreaOf(int piece) const;
  void disposeOf(int piece);
  void draw(int piece);

  AnimationFile animation_;
  ImageHeader header_;
  std::vector<int> freshStarts_;  // The pieces that need none before them.
  Bitmap<Format> canvas_;
  Bitmap<Format> underLatest_;  // If that is to be restored.
  int latest_ = -1;
};

using AnimationPlayer = BasicAnimationPlayer<PixelFormat::Premultiplied>;
// Slower, and keeps the exact colour of faint pixels.
using StraightAnimationPlayer = BasicAnimationPlayer<PixelFormat::Straight>;

}  // namespace offstage::renderer
