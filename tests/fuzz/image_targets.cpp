#include <array>
#include <cstdlib>
#include <random>

#include "renderer/image/codecs/heif/heif_picture.hpp"
#include "renderer/image/color/color_profile.hpp"
#include "renderer/image/input/animation_player.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/image/input/frame_count.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/ops/copy_area.hpp"
#include "renderer/support/digest.hpp"
#include "tests/fuzz/image_checks.hpp"

namespace offstage {
namespace {

constexpr Limits kFuzzedImageLimits{.maxSourcePixels = kMostFuzzedPixels};

void checkPartOfImage(std::string_view file, const ImageHeader& header, ImagePart part) {
  std::minstd_rand random(digestOfBytes(file).low);
  while (part.shrink < header.largestShrink && random() % 2 == 0) part.shrink *= 2;
  StraightImage whole;
  if (refusalOf([&] { whole = decodeImage(file, kFuzzedImageLimits, part); })) return;
  require(whole.size() == header.sizeAt(part.shrink), "the header gives the size");
  const auto below = [&](int end) { return static_cast<int>(random() % end); };
  const int left = below(whole.width);
  const int top = below(whole.height);
  const PixelRect area =
      PixelRect::fromSize(left, top, 1 + below(whole.width - left), 1 + below(whole.height - top));
  part.area = area;
  StraightImage piece;
  require(!refusalOf([&] { piece = decodeImage(file, kFuzzedImageLimits, part); }),
          "a part of a readable file is read");
  require(piece == copyOfArea(whole, area), "a part has the pixels of the whole");
}

void checkAnimation(std::string_view file, const ImageHeader& header) {
  constexpr size_t kMostFramesPlayed = 8;
  const AnimationFile animation = readAnimation(file);
  const int last = static_cast<int>(std::min(animation.pieces.size(), kMostFramesPlayed)) - 1;
  if (last < 1) return;
  require(framesOf(animation).frameAt(0) == 0, "an animation starts with its first frame");
  AnimationPlayer inOrder(animation, header);
  const auto playAll = [&] {
    for (int i = 0; i <= last; ++i) inOrder.frame(i);
  };
  const auto isHuge = [](const FramePiece& piece) { return piece.area.area() > kMostFuzzedPixels; };
  if (std::ranges::any_of(animation.pieces, isHuge) || refusalOf(playAll)) return;
  require(AnimationPlayer(animation, header).frame(last) == inOrder.frame(last),
          "a frame is the same however it is reached");
}

// Greys from black to white, each with an alpha of its own.
StraightImage greyRamp() {
  StraightImage ramp({16, 1});
  for (int x = 0; x < ramp.width; ++x) {
    std::fill_n(ramp.at(x, 0), 3, 17 * x);
    ramp.at(x, 0)[3] = x;
  }
  return ramp;
}

void checkColorCodes(std::string_view input) {
  std::optional<ColorCodes> codes = readColorCodes(input.substr(0, 4));
  if (!codes) return;
  for (const char byte : input.substr(4, 4))
    codes->peakNits = 32 * codes->peakNits + static_cast<uint8_t>(byte);
  StraightImage ramp = greyRamp();
  convertToSrgb(ramp, *codes);
  // The tone map's spline overshoots between its points for such a peak, by up to 8 levels.
  const bool mayDip = codes->isHdr() && codes->peakNits > 4000;
  for (int x = 0; x < ramp.width; ++x) {
    const uint8_t* pixel = ramp.at(x, 0);
    require(pixel[3] == x, "codes leave alpha alone");
    require(std::abs(pixel[0] - pixel[1]) <= 1 && std::abs(pixel[2] - pixel[1]) <= 1,
            "grey stays grey");
    require(x == 0 ? pixel[1] == 0 : mayDip || pixel[1] >= pixel[-3],
            "greys start at black and keep their order");
  }
}

}  // namespace

std::optional<StraightImage> checkImageFile(std::string_view file) {
  require(countImageFrames(file) >= 1, "a file has a frame");
  ImageHeader header;
  if (refusalOf([&] { header = readImageHeader(file, kFuzzedImageLimits); })) return std::nullopt;
  const ImagePart whole{.makesUpEnd = lacksLastBytes(file, kFuzzedImageLimits)};
  checkPartOfImage(file, header, whole);
  checkAnimation(file, header);
  std::optional<StraightImage> image;
  const bool refused =
      refusalOf([&] { image = decodeImage(file, kFuzzedImageLimits); }).has_value();
  require(refused || !whole.makesUpEnd, "pixels are made up only when that is asked for");
  return image;
}

void fuzzBmp(std::string_view input) {
  if (input.starts_with("BM")) checkImageFile(input);
}

// The boxes alone: the tiles are read by libraries.
void fuzzHeif(std::string_view input) {
  require(countHeifFrames(input) >= 1, "a file has a frame");
  refusalOf([&] {
    const HeifItems items(input);
    const HeifPicture picture = readHeifPicture(items);
    const PixelSize coded = picture.color.codedSize();
    require(
        !picture.crop.empty() && PixelRect{0, 0, coded.width, coded.height}.contains(picture.crop),
        "the tiles hold the crop");
    require(!picture.alpha || picture.alpha->size == picture.color.size,
            "alpha covers the colours");
    require(picture.color.tiles[0]->data().size() <= input.size(), "an item fits in its file");
  });
}

// For the formats that only their seeds tell apart.
void fuzzImage(std::string_view input) { checkImageFile(input); }

void fuzzExif(std::string_view input) {
  const Orientation orientation = exifOrientation(input);
  StraightImage stored({3, 2});
  for (size_t at = 0; at < stored.bytes.size(); ++at) stored.bytes[at] = at;
  const StraightImage upright = turnUpright(stored, orientation);
  const PixelRect corner{0, 0, 1, 2};
  const PixelRect before = storedArea(corner, upright.size(), orientation);
  require(turnUpright(copyOfArea(stored, before), orientation) == copyOfArea(upright, corner),
          "an area turns with its image");
  require(uprightArea(before, stored.size(), orientation) == corner, "an area turns back");
}

void fuzzProfile(std::string_view input) {
  checkColorCodes(input);
  StraightImage ramp = greyRamp();
  convertToSrgb(ramp, input);
  for (int x = 0; x < ramp.width; ++x)
    require(ramp.at(x, 0)[3] == x, "a profile leaves alpha alone");
  convertCmykToSrgb(ramp, input);
  require(isOpaque(ramp), "inks are opaque");
}

}  // namespace offstage
