#include "renderer/image/input/animation_player.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "renderer/image/codecs/png_chunks.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/ops/copy_area.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

OFFSTAGE_VECTORIZED void blendRowOver(const uint8_t* __restrict from, size_t bytes,
                                      uint8_t* __restrict to) {
  for (size_t at = 0; at < bytes; at += 4) {
    const int kept = 255 - from[at + 3];
    for (size_t i = at; i < at + 4; ++i) to[i] = from[i] + (to[i] * kept + 127) / 255;
  }
}

void blendStraightRowOver(const uint8_t* from, size_t bytes, uint8_t* to) {
  for (size_t at = 0; at < bytes; at += 4) {
    const int over = 255 * from[at + 3];
    const int under = (255 - from[at + 3]) * to[at + 3];
    if (over == 0) continue;
    for (size_t i = at; i < at + 3; ++i) {
      to[i] = (from[i] * over + to[i] * under + (over + under) / 2) / (over + under);
    }
    to[at + 3] = (over + under + 127) / 255;
  }
}

template <PixelFormat Format>
Bitmap<Format> inFormat(StraightImage image) {
  if constexpr (Format == PixelFormat::Straight) {
    return image;
  } else {
    return premultiply(std::move(image));
  }
}

}  // namespace

AnimationFile readAnimation(std::string_view file) {
  if (file.starts_with(kPngFileStart)) return readPngAnimation(file);
  if (file.starts_with("RIFF")) return readWebpAnimation(file);
  if (file.starts_with("GIF8")) return readGifAnimation(file);
  return {};
}

protocol::Frames framesOf(const AnimationFile& animation) {
  std::vector<double> delays(animation.pieces.size());
  std::ranges::transform(animation.pieces, delays.begin(), &FramePiece::delay);
  return protocol::Frames::ofFile(std::move(delays), animation.plays);
}

template <PixelFormat Format>
BasicAnimationPlayer<Format>::BasicAnimationPlayer(AnimationFile animation,
                                                   const ImageHeader& header)
    : animation_(std::move(animation)), header_(header), freshStarts_{0} {
  for (int i = 1; i < std::ssize(animation_.pieces); ++i) {
    const FramePiece& piece = animation_.pieces[i];
    const auto fills = [&](int index) { return sizeOf(shownOf(index)) == header_.storedSize; };
    const bool replacesAll =
        fills(i) && !piece.blends && piece.afterwards != FramePiece::Afterwards::Restore;
    const bool followsClearing =
        fills(i - 1) && animation_.pieces[i - 1].afterwards == FramePiece::Afterwards::Clear;
    if (replacesAll || followsClearing) freshStarts_.push_back(i);
  }
}

template <PixelFormat Format>
int BasicAnimationPlayer<Format>::firstPieceBetween(int from, int to) const {
  const int fresh = *std::prev(std::ranges::upper_bound(freshStarts_, to));
  return from <= to ? std::max(from + 1, fresh) : fresh;
}

template <PixelFormat Format>
double BasicAnimationPlayer<Format>::pixelsBetween(int from, int to) const {
  constexpr double kPixelsToOpenPiece = 2000;
  double pixels = 0;
  for (int i = firstPieceBetween(from, to); i <= to; ++i) {
    pixels += kPixelsToOpenPiece + animation_.pieces[i].area.area();
  }
  return pixels;
}

template <PixelFormat Format>
const Bitmap<Format>& BasicAnimationPlayer<Format>::frame(int index) {
  OFFSTAGE_ASSERT(index >= 0 && index < std::ssize(animation_.pieces));
  // Until the pieces are drawn, the canvas holds no frame, in case one of them throws.
  const int before = std::exchange(latest_, -1);
  const int first = firstPieceBetween(before, index);
  const bool goesOn = before >= 0 && first == before + 1;
  if (canvas_.bytes.empty()) canvas_ = Bitmap<Format>(header_.size());
  if (!goesOn) std::ranges::fill(canvas_.bytes, 0);
  for (int i = first; i <= index; ++i) {
    if (goesOn || i > first) disposeOf(i - 1);
    draw(i);
  }
  latest_ = index;
  return canvas_;
}

template <PixelFormat Format>
PixelRect BasicAnimationPlayer<Format>::shownOf(int piece) const {
  const auto [width, height] = header_.storedSize;
  return animation_.pieces[piece].area.intersected({0, 0, width, height});
}

template <PixelFormat Format>
PixelRect BasicAnimationPlayer<Format>::uprightAreaOf(int piece) const {
  return uprightArea(shownOf(piece), header_.storedSize, header_.orientation);
}

template <PixelFormat Format>
void BasicAnimationPlayer<Format>::disposeOf(int piece) {
  const FramePiece::Afterwards afterwards = animation_.pieces[piece].afterwards;
  if (afterwards == FramePiece::Afterwards::Keep || shownOf(piece).empty()) return;
  const PixelRect area = uprightAreaOf(piece);
  if (afterwards == FramePiece::Afterwards::Restore) {
    return copyArea(underLatest_, underLatest_.bounds(), canvas_, area.left, area.top);
  }
  for (int y = area.top; y < area.bottom; ++y) {
    std::memset(canvas_.at(area.left, y), 0, size_t{4} * area.width());
  }
}

template <PixelFormat Format>
void BasicAnimationPlayer<Format>::draw(int piece) {
  if (shownOf(piece).empty()) return;
  const FramePiece& fields = animation_.pieces[piece];
  const PixelRect area = uprightAreaOf(piece);
  const Bitmap<Format> pixels =
      inFormat<Format>(turnUpright(animation_.decode(piece, shownOf(piece)), header_.orientation));
  OFFSTAGE_ASSERT(pixels.size() == sizeOf(area));
  if (fields.afterwards == FramePiece::Afterwards::Restore)
    underLatest_ = copyOfArea(canvas_, area);
  if (!fields.blends) return copyArea(pixels, pixels.bounds(), canvas_, area.left, area.top);
  for (int y = 0; y < pixels.height; ++y) {
    uint8_t* under = canvas_.at(area.left, area.top + y);
    if constexpr (Format == PixelFormat::Straight) {
      blendStraightRowOver(pixels.row(y), pixels.stride(), under);
    } else {
      blendRowOver(pixels.row(y), pixels.stride(), under);
    }
  }
}

template class BasicAnimationPlayer<PixelFormat::Premultiplied>;
template class BasicAnimationPlayer<PixelFormat::Straight>;

}  // namespace offstage::renderer
