#include "renderer/assets/image_library.hpp"

#include "renderer/assets/image_parts.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/ops/resample.hpp"
#include "tests/renderer/image/jpeg_files.hpp"
#include "tests/renderer/image/pictures.hpp"

namespace offstage {
namespace {

Asset photoAsset(const std::string& bytes) { return {"photo.jpg", bytes, digestOfBytes(bytes)}; }

// Neither side is a multiple of 8, so shrinking leaves a part of a pixel at two edges.
StraightImage waves() {
  return picture({329, 257}, [](int x, int y) {
    const int level = static_cast<int>(128 + 60 * std::sin(x / 20.0) + 60 * std::sin(y / 25.0));
    return Levels{level, level, level, 255};
  });
}

TEST(ImageLibrary, ShrinkingInTheDecoderMovesNothingInAnyOrientation) {
  ImageLibrary library({});
  const StraightImage stored = waves();
  for (int tag = 1; tag <= 8; ++tag) {
    const Asset asset = photoAsset(jpegFile(stored, {.exif = exifBlock(tag)}));
    const PremultipliedImage full = premultiply(decodeImage(asset.bytes, {}));
    EXPECT_EQ(library.size(asset), full.size());
    const Rect crop{0, 0, 1.0 * full.width, 1.0 * full.height};
    for (const PixelSize size : {PixelSize{15, 15}, {30, 30}, {60, 60}}) {
      // Missing by one source pixel would be worth 5 levels.
      EXPECT_LE(distance(library.resample(asset, crop, size), resample(full, crop, size)), 3)
          << tag;
    }
  }
}

TEST(ImageLibrary, AShrunkCropTakesNothingFromItsNeighbours) {
  const Asset asset = photoAsset(jpegFile(picture({200, 200}, [](int x, int y) {
    const int level = x >= 13 && x < 179 && y >= 11 && y < 181 ? 50 : 255;
    return Levels{level, level, level, 255};
  })));
  const PremultipliedImage result = ImageLibrary({}).resample(asset, {13, 11, 179, 181}, {10, 10});
  EXPECT_LE(distanceFromColor(result, {50, 50, 50, 255}), 1);
}

TEST(ImageLibrary, ResultsDoNotDependOnWhatIsCached) {
  const Asset asset = photoAsset(jpegFile(waves()));
  const Rect crop{0, 0, 329, 257};
  ImageLibrary warm({});
  EXPECT_TRUE(warm.resample(asset, crop, {329, 257}) == premultiply(decodeImage(asset.bytes, {})));
  for (const int side : {100, 12, 50, 12, 100}) {
    EXPECT_TRUE(warm.resample(asset, crop, {side, side}) ==
                ImageLibrary({}).resample(asset, crop, {side, side}));
    if (side == 50) warm.endRender();
  }
}

TEST(ImageLibrary, ACropOfALargeImageIsTheSameWhicheverPartHoldsIt) {
  const StraightImage tile = grainyWaves({301, 203});
  const StraightImage stored =
      picture({3500, 2400}, [&](int x, int y) { return levelsAt(tile, x % 301, y % 203); });
  const Asset asset = photoAsset(jpegFile(stored, {.exif = exifBlock(7), .quality = 60}));
  const PremultipliedImage full = premultiply(decodeImage(asset.bytes, {}));
  ImageLibrary library({});
  for (int step = 0; step < 30; ++step) {
    const Rect crop = Rect::fromSize(1000.3 + 41.7 * step, 3100.1 - 99.9 * step, 120.7, 90.2);
    EXPECT_TRUE(library.resample(asset, crop, {77, 61}) == resample(full, crop, {77, 61})) << step;
  }
  EXPECT_LE(library.cacheCounts().misses, 5);
}

TEST(ImageLibrary, ACropOfACutFileIsReadIfItsPixelsAreThere) {
  const std::string file = jpegFile(grainyWaves({320, 320}), {.exif = exifBlock(3)});
  const PremultipliedImage full = premultiply(decodeImage(file, {}));
  const Asset cut = photoAsset(file.substr(0, file.size() / 2));
  ImageLibrary library({});
  // The file is stored upside down.
  for (int top = 300; top >= 200; top -= 10) {
    const Rect crop = Rect::fromSize(5, top, 20, 20);
    EXPECT_TRUE(library.resample(cut, crop, {20, 20}) == resample(full, crop, {20, 20}));
  }
  EXPECT_LE(library.cacheCounts().misses, 3);
  EXPECT_THAT(failureOf([&] { library.resample(cut, {5, 140, 25, 160}, {20, 20}); }),
              testing::EndsWith("cut short"));
}

TEST(ImageParts, StartWithTheCropAndGrowToTheWholeImage) {
  ImageParts parts({16'384, 12'288});
  const PixelRect first = PixelRect::fromSize(8000, 6000, 400, 300);
  EXPECT_EQ(parts.partWith(first), first);
  EXPECT_EQ(parts.partWith(first.inflated(-10)), first);
  EXPECT_EQ(parts.partWith(first.moved(1, 0)), first.moved(1, 0).inflated(256));
  std::vector<PixelRect> distinct;
  for (int i = 0; i < 1000; ++i) {
    const PixelRect crop = PixelRect::fromSize(i * 7919 % 16'000, i * 4801 % 12'000, 50, 50);
    const PixelRect part = parts.partWith(crop);
    ASSERT_TRUE(part.contains(crop));
    if (std::ranges::count(distinct, part) == 0) distinct.push_back(part);
  }
  EXPECT_LE(distinct.size(), 8);
  EXPECT_EQ(ImageParts({2000, 2000}).partWith({0, 0, 1, 1}), (PixelRect{0, 0, 2000, 2000}));
}

TEST(ImageLibrary, ErrorsNameTheAsset) {
  const std::string file = jpegFile(waves());
  const Asset cut = photoAsset(file.substr(0, file.size() / 2));
  EXPECT_EQ(failureOf([&] { ImageLibrary({}).resample(cut, {0, 248, 9, 257}, {9, 9}); }),
            "invalid_asset: image \"photo.jpg\": the JPEG is damaged: its data is cut short");
  EXPECT_THAT(failureOf([&] { ImageLibrary({.maxSourcePixels = 100}).size(cut); }),
              testing::StartsWith("limit_exceeded: image \"photo.jpg\": the image is 329x257"));
}

}  // namespace
}  // namespace offstage
