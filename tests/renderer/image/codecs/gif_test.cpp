#include <gif_lib.h>

#include "renderer/image/input/decode.hpp"
#include "renderer/image/ops/copy_area.hpp"
#include "tests/renderer/image/pictures.hpp"

namespace offstage {
namespace {

constexpr std::array<GifColorType, 4> kGifColors{
    {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {9, 8, 7}}};

struct GifRecipe {
  PixelSize screen{5, 11};
  PixelRect area{0, 0, 5, 11};
  bool interlaced = false;
  bool localColors = false;
  int transparent = NO_TRANSPARENT_COLOR;
};

int gifIndexAt(int x, int y) { return (x + y + y / 4) % 4; }

// Two frames, of which the second is of one colour.
std::string gifFile(const GifRecipe& recipe) {
  std::string file;
  const auto append = [](GifFileType* gif, const GifByteType* bytes, int count) {
    static_cast<std::string*>(gif->UserData)->append(bytes, bytes + count);
    return count;
  };
  GifFileType* gif = EGifOpen(&file, append, nullptr);
  gif->SWidth = recipe.screen.width;
  gif->SHeight = recipe.screen.height;
  gif->SColorResolution = 8;
  gif->SColorMap = GifMakeMapObject(4, recipe.localColors ? nullptr : kGifColors.data());
  const PixelRect& area = recipe.area;
  std::array<std::vector<GifByteType>, 2> rasters;
  for (int i = 0; i < area.area(); ++i) {
    rasters[0].push_back(gifIndexAt(i % area.width(), i / area.width()));
    rasters[1].push_back(3);
  }
  for (std::vector<GifByteType>& raster : rasters) {
    ColorMapObject* local = recipe.localColors ? GifMakeMapObject(4, kGifColors.data()) : nullptr;
    *GifMakeSavedImage(gif, nullptr) = {
        {area.left, area.top, area.width(), area.height(), recipe.interlaced, local},
        raster.data()};
  }
  const GraphicsControlBlock control{.TransparentColor = recipe.transparent};
  EGifGCBToSavedExtension(&control, gif, 0);
  // Writing closes the file but does not free its frames or its colours.
  GifFileType frames = *gif;
  EGifSpew(gif);
  frames.SavedImages[0].RasterBits = frames.SavedImages[1].RasterBits = nullptr;
  GifFreeSavedImages(&frames);
  GifFreeMapObject(frames.SColorMap);
  return file;
}

TEST(DecodeGif, ReadsTheFirstFrameHoweverItIsStored) {
  for (const GifRecipe& recipe : {GifRecipe{},
                                  {.interlaced = true},
                                  {.localColors = true},
                                  {.transparent = 2},
                                  {.area = {1, 2, 4, 10}, .interlaced = true},
                                  {.screen = {2, 2}}}) {
    const StraightImage expected = picture({5, 11}, [&](int x, int y) {
      if (!recipe.area.contains({x, y, x + 1, y + 1})) return Levels{};
      const int index = gifIndexAt(x - recipe.area.left, y - recipe.area.top);
      const GifColorType color = kGifColors.at(index);
      return index == recipe.transparent ? Levels{}
                                         : Levels{color.Red, color.Green, color.Blue, 255};
    });
    EXPECT_EQ(decodeImage(gifFile(recipe), {}), expected);
  }
}

TEST(DecodeGif, NeedsOnlyThePixelsOfTheFirstFrame) {
  const std::string file = gifFile({});
  // At most two bytes of the last block hold nothing but the code that ends it.
  const size_t endOfBlocks = file.rfind(std::string("\0,", 2));
  for (size_t kept = 4; kept < file.size(); ++kept) {
    const std::string outcome =
        failureOf([&] { EXPECT_EQ(decodeImage(file.substr(0, kept), {}), decodeImage(file, {})); });
    if (kept >= endOfBlocks) {
      EXPECT_EQ(outcome, "accepted") << kept;
    } else if (kept < endOfBlocks - 2) {
      EXPECT_THAT(outcome, testing::MatchesRegex("invalid_asset: .*cut short"));
    }
  }
}

TEST(DecodeGif, ReadsAnyPart) {
  for (const bool interlaced : {false, true}) {
    const std::string file = gifFile({.area = {1, 2, 4, 10}, .interlaced = interlaced});
    for (const PixelRect area : {PixelRect{0, 0, 1, 1}, {2, 1, 5, 6}, {0, 9, 3, 11}}) {
      EXPECT_EQ(decodeImage(file, {}, {.area = area}), copyOfArea(decodeImage(file, {}), area));
    }
  }
}

TEST(DecodeGif, RefusesAHugeCanvasByItsHeader) {
  EXPECT_THAT(failureOf([] { decodeImage(gifFile({.screen = {65'535, 65'535}}), {}); }),
              testing::StartsWith("limit_exceeded: the image is 65535x65535"));
}

}  // namespace
}  // namespace offstage
