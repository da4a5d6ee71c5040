#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// A frame as its file holds it: a picture that is drawn on what the earlier ones have left.
struct FramePiece {
  enum class Afterwards { Keep, Clear, Restore };

  PixelRect area;    // It may reach past the canvas.
  double delay = 0;  // In seconds.
  Afterwards afterwards = Afterwards::Keep;
  bool blends = true;  // Otherwise it replaces the pixels under it.
};

// The frames of a GIF, WebP or PNG, as far as they are whole. It points into the file.
struct AnimationFile {
  // A frame takes as few as 15 bytes in a file, and far more here.
  static constexpr size_t kMostPieces = 100'000;

  std::vector<FramePiece> pieces;
  int plays = 0;  // 0 is for ever.
  bool isCutShort = false;
  // Gives sRGB pixels for `shown`, the part of the piece's area that is on the canvas.
  std::function<StraightImage(size_t piece, const PixelRect& shown)> decode;
};

// These decode nothing. A still file has one piece or none.
AnimationFile readGifAnimation(std::string_view file);
AnimationFile readWebpAnimation(std::string_view file);
AnimationFile readPngAnimation(std::string_view file);

}  // namespace offstage::renderer
