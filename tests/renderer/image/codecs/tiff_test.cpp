#include <map>

#include "renderer/image/codecs/png_chunks.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/image/ops/copy_area.hpp"
#include "tests/renderer/image/pictures.hpp"
#include "tests/renderer/image/profiles.hpp"

namespace offstage {
namespace {

// TIFF's tags.
constexpr uint16_t kBits = 258;
constexpr uint16_t kCompression = 259;
constexpr uint16_t kPhotometric = 262;
constexpr uint16_t kOrientation = 274;
constexpr uint16_t kSamples = 277;
constexpr uint16_t kStripRows = 278;
constexpr uint16_t kPlanar = 284;
constexpr uint16_t kColorMap = 320;
constexpr uint16_t kTileWidth = 322;
constexpr uint16_t kTileHeight = 323;
constexpr uint16_t kExtra = 338;
constexpr uint16_t kSampleFormat = 339;
constexpr uint16_t kProfile = 34675;

// A big-endian file whose values are all shorts. `blocks` are its strips or tiles, and come last.
std::string tiffFile(PixelSize size, std::map<uint16_t, std::vector<int>> tags,
                     const std::vector<std::string>& blocks, const std::string& profile = {}) {
  constexpr int kValuesStart = 300;
  constexpr int kBlocksStart = 2000;
  const bool tiled = tags.contains(kTileWidth);
  tags[256] = {size.width};
  tags[257] = {size.height};
  std::string pixels;
  for (const std::string& block : blocks) {
    tags[tiled ? 324 : 273].push_back(kBlocksStart + static_cast<int>(pixels.size()));
    tags[tiled ? 325 : 279].push_back(static_cast<int>(block.size()));
    pixels += block;
  }
  if (!profile.empty()) tags[kProfile] = {};
  std::string file = std::string("MM\0*", 4) + bigEndian32(8) + bigEndian16(tags.size());
  std::string longValues;
  for (const auto& [tag, numbers] : tags) {
    std::string value = tag == kProfile ? profile : "";
    for (const int number : numbers) value += bigEndian16(number);
    file += bigEndian16(tag) + bigEndian16(tag == kProfile ? 7 : 3) +
            bigEndian32(tag == kProfile ? value.size() : numbers.size());
    file += value.size() <= 4 ? value + std::string(4 - value.size(), '\0')
                              : bigEndian32(kValuesStart + longValues.size());
    if (value.size() > 4) longValues += value;
  }
  file.resize(kValuesStart);
  file.append(longValues).resize(kBlocksStart);
  return file + pixels;
}

TEST(Tiff, ReadsEachKindOfPixel) {
  const auto pixelOf = [](const std::map<uint16_t, std::vector<int>>& tags,
                          std::initializer_list<int> bytes, const std::string& profile = {}) {
    return levelsAt(decodeImage(tiffFile({1, 1}, tags, {bytesOfLevels(bytes)}, profile), {}), 0, 0);
  };
  const auto kind = [](int photometric, int samples, int bits, int extra = 0) {
    std::map<uint16_t, std::vector<int>> tags{
        {kPhotometric, {photometric}}, {kSamples, {samples}}, {kBits, std::vector(samples, bits)}};
    if (extra > 0) tags[kExtra] = {extra};
    return tags;
  };
  EXPECT_EQ(pixelOf(kind(2, 3, 8), {1, 2, 3}), (Levels{1, 2, 3, 255}));
  EXPECT_EQ(pixelOf(kind(2, 4, 8, 2), {60, 30, 0, 85}), (Levels{60, 30, 0, 85}));
  EXPECT_EQ(pixelOf(kind(2, 4, 8, 1), {60, 30, 0, 85}), (Levels{180, 90, 0, 85}));
  EXPECT_EQ(pixelOf(kind(1, 2, 16, 2), {10, 200, 128, 128}), (Levels{11, 11, 11, 128}));
  EXPECT_EQ(pixelOf(kind(0, 1, 8), {55}), (Levels{200, 200, 200, 255}));
  EXPECT_EQ(pixelOf(kind(0, 1, 1), {128}), (Levels{0, 0, 0, 255}));
  EXPECT_EQ(pixelOf(kind(5, 4, 8), {255, 0, 0, 55}), (Levels{0, 200, 200, 255}));
  EXPECT_EQ(pixelOf(kind(2, 3, 8), {128, 128, 128}, linearProfile(false))[0], 188);
  auto palette = kind(3, 1, 1);
  palette[kColorMap] = {0, 0xffff, 0, 0x8080, 0, 0};
  EXPECT_EQ(pixelOf(palette, {128}), (Levels{255, 128, 0, 255}));
}

TEST(Tiff, StripsTilesAndPlanesGiveOnePictureInWholeAndInPart) {
  const StraightImage image = grainyWaves({20, 18});
  for (const bool tiled : {false, true}) {
    for (const int planes : {1, 3}) {
      const PixelSize block = tiled ? PixelSize{16, 16} : PixelSize{20, 5};
      std::vector<std::string> blocks;
      const auto addBlock = [&](int plane, int left, int top) {
        std::string& bytes = blocks.emplace_back();
        for (int y = top; y < top + block.height && (tiled || y < 18); ++y) {
          for (int x = left; x < left + block.width; ++x) {
            const uint8_t* pixel = image.at(std::min(x, 19), std::min(y, 17)) + plane;
            bytes.append(pixel, pixel + 3 / planes);
          }
        }
      };
      for (int plane = 0; plane < planes; ++plane) {
        for (int top = 0; top < 18; top += block.height) {
          for (int left = 0; left < 20; left += block.width) addBlock(plane, left, top);
        }
      }
      std::map<uint16_t, std::vector<int>> tags{{kPhotometric, {2}},
                                                {kSamples, {3}},
                                                {kBits, {8, 8, 8}},
                                                {kPlanar, {planes == 1 ? 1 : 2}}};
      tags[tiled ? kTileHeight : kStripRows] = {block.height};
      if (tiled) tags[kTileWidth] = {block.width};
      const std::string file = tiffFile({20, 18}, tags, blocks);
      const PixelRect area{17, 7, 20, 17};
      EXPECT_EQ(decodeImage(file, {}), image) << tiled << planes;
      EXPECT_EQ(decodeImage(file, {}, {1, area}), copyOfArea(image, area)) << tiled << planes;
      EXPECT_THAT(failureOf([&] { decodeImage(file.substr(0, file.size() - 9), {}); }),
                  testing::StartsWith("invalid_asset"));
    }
  }
}

TEST(Tiff, IsTurnedUprightOnce) {
  constexpr Levels kDark{0, 0, 0, 255};
  constexpr Levels kLight{255, 255, 255, 255};
  // The second is converted by libtiff, which would flip it by itself.
  for (const auto& [bits, row] :
       {std::pair(8, bytesOfLevels({255, 0})), {1, bytesOfLevels({128})}}) {
    const std::string file =
        tiffFile({2, 1}, {{kPhotometric, {1}}, {kBits, {bits}}, {kOrientation, {7}}}, {row});
    EXPECT_EQ(decodeImage(file, {}), rowsOfColors(1, {kDark, kLight})) << bits;
  }
}

TEST(Tiff, RefusesWhatItWouldDrawWrongly) {
  const auto refusalWith = [](uint16_t tag, int value) {
    const std::string file =
        tiffFile({1, 1}, {{kPhotometric, {1}}, {kBits, {16}}, {tag, {value}}}, {"ab"});
    return failureOf([&] { decodeImage(file, {}); });
  };
  EXPECT_THAT(refusalWith(kSampleFormat, 3), testing::HasSubstr("floating-point samples"));
  EXPECT_THAT(refusalWith(kCompression, 999), testing::HasSubstr("the compression 999"));
  EXPECT_THAT(refusalWith(254, 1), testing::HasSubstr("only a preview"));
  const std::string hugeTile = tiffFile(
      {1, 1}, {{kPhotometric, {1}}, {kTileWidth, {32'768}}, {kTileHeight, {32'768}}}, {"a"});
  EXPECT_EQ(limitReachedBy([&] { imageSize(hugeTile, {}); }), Limit::SourcePixels);
}

}  // namespace
}  // namespace offstage
