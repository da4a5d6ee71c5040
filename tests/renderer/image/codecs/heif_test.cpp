#include "renderer/image/color/coded_colors.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/image/ops/copy_area.hpp"
#include "renderer/image/output/encode.hpp"
#include "tests/renderer/image/heif_files.hpp"
#include "tests/renderer/image/pictures.hpp"
#include "tests/renderer/image/profiles.hpp"
#include "tests/source_files.hpp"

namespace offstage {
namespace {

// heif-enc and avifenc made them from a picture of 64x64 with these four quadrants.
constexpr std::array<Levels, 4> kQuadrants{
    {{200, 40, 40, 255}, {40, 200, 40, 255}, {40, 40, 200, 255}, {128, 128, 128, 255}}};

std::string heifSeed(const std::string& name) {
  return sourceFile("tests/fuzz/seeds/heif/" + name);
}

StraightImage insideOfQuadrant(const StraightImage& image, int index, int side = 32) {
  return copyOfArea(
      image,
      PixelRect::fromSize(index % 2 * side, index / 2 * side, side, side).inflated(-side / 4));
}

std::string exactAvif(const StraightImage& image) {
  return encodeImage(image, {.format = ImageFormat::Avif, .lossless = true});
}

StraightImage decodedWith(const StraightImage& image, const std::vector<std::string>& properties) {
  return decodeImage(heifFile({pictureItemOf(exactAvif(image), properties)}), {});
}

std::string heifTurn(char quarters) { return isoBox("irot", std::string{quarters}); }

// The offsets are in half pixels.
std::string heifCrop(int width, int height, int x, int y) {
  const auto fraction = [](int above, int below) {
    return bigEndian32(above) + bigEndian32(below);
  };
  return isoBox("clap", fraction(width, 1) + fraction(height, 1) + fraction(x, 2) + fraction(y, 2));
}

std::string gridOfFour(const std::array<std::string, 4>& tiles, PixelSize size,
                       const std::vector<std::string>& properties = {}) {
  const std::string layout =
      std::string{0, 0, 1, 1} + bigEndian16(size.width) + bigEndian16(size.height);
  std::vector<TestItem> items{{"grid", layout, properties, {{"dimg", {2, 3, 4, 5}}}}};
  for (const std::string& tile : tiles) items.push_back(pictureItemOf(tile));
  return heifFile(items);
}

TEST(Heif, ReadsHevcAtEveryShrink) {
  for (const int shrink : {1, 2, 4, 8}) {
    const StraightImage image = decodeImage(heifSeed("quadrants.heic"), {}, {shrink});
    for (int i = 0; i < 4; ++i) {
      EXPECT_LE(distanceFromColor(insideOfQuadrant(image, i, 32 / shrink), kQuadrants[i]), 2);
    }
  }
}

TEST(Heif, ReadsTenBitsWithAlpha) {
  const std::string file = heifSeed("alpha-10-bits.heic");
  const ImageFacts facts = readImageFacts(file);
  EXPECT_EQ(std::tuple(facts.format, facts.frames, facts.alpha), std::tuple("heic", 1, true));
  const StraightImage image = decodeImage(file, {});
  EXPECT_LE(distanceFromColor(insideOfQuadrant(image, 0), kQuadrants[0]), 2);
  EXPECT_LE(distanceFromColor(insideOfQuadrant(image, 1), {40, 200, 40, 128}), 2);
  EXPECT_EQ(levelsAt(image, 48, 48)[3], 0);
}

TEST(Heif, ToneMapsNarrowRangePqAsAPngWithTheSameCodes) {
  const StraightImage image = decodeImage(heifSeed("pq-10-bits.avif"), {});
  for (int i = 0; i < 4; ++i) {
    StraightImage expected = flatPicture({16, 16}, kQuadrants[i]);
    convertToSrgb(expected, ColorCodes{.primaries = 9, .transfer = ColorCodes::kPq});
    EXPECT_LE(distance(insideOfQuadrant(image, i), expected), 1) << i;
  }
}

TEST(Heif, AProfileComesBeforeTheCodes) {
  const StraightImage grey = flatPicture({8, 8}, {128, 128, 128, 255});
  const std::string profile = isoBox("colr", "prof" + linearProfile(false));
  const std::string gamma28 = isoBox("colr", "nclx" + std::string{0, 1, 0, 5, 0, 0, '\x80'});
  EXPECT_LE(distanceFromColor(decodedWith(grey, {gamma28}), {106, 106, 106, 255}), 1);
  EXPECT_LE(distanceFromColor(decodedWith(grey, {profile, gamma28}), {188, 188, 188, 255}), 1);
}

TEST(Heif, ShowsTheCurveOfVideoAsSrgb) {
  const StraightImage grey = flatPicture({8, 8}, {60, 60, 60, 255});
  EXPECT_EQ(decodedWith(grey, {isoBox("colr", "nclx" + std::string{0, 1, 0, 1, 0, 0, '\x80'})}),
            grey);
}

TEST(Heif, CropsTurnsAndMirrorsInTheOrderGiven) {
  const StraightImage stored = grainyWaves({10, 6});
  const auto expect = [&](const std::vector<std::string>& properties, PixelSize size,
                          const std::function<std::pair<int, int>(int, int)>& from) {
    EXPECT_EQ(decodedWith(stored, properties), picture(size, [&](int x, int y) {
                return levelsAt(stored, from(x, y).first, from(x, y).second);
              }));
  };
  const std::string upsideDown = isoBox("imir", std::string{0});
  const std::string sideways = isoBox("imir", std::string{1});
  expect({heifTurn(1)}, {6, 10}, [](int x, int y) { return std::pair(9 - y, x); });
  expect({heifTurn(2)}, {10, 6}, [](int x, int y) { return std::pair(9 - x, 5 - y); });
  expect({heifTurn(3)}, {6, 10}, [](int x, int y) { return std::pair(y, 5 - x); });
  expect({upsideDown}, {10, 6}, [](int x, int y) { return std::pair(x, 5 - y); });
  expect({heifTurn(1), sideways}, {6, 10}, [](int x, int y) { return std::pair(9 - y, 5 - x); });
  expect({sideways, heifTurn(1)}, {6, 10}, [](int x, int y) { return std::pair(y, x); });
  expect({heifCrop(5, 2, -3, 2)}, {5, 2}, [](int x, int y) { return std::pair(x + 1, y + 3); });
  expect({heifCrop(5, 2, -3, 2), heifTurn(1)}, {2, 5},
         [](int x, int y) { return std::pair(5 - y, x + 3); });
  expect({heifTurn(1), heifCrop(2, 2, -4, -8)}, {2, 2},
         [](int x, int y) { return std::pair(9 - y, x); });
  expect({heifCrop(11, 2, 0, 0)}, {10, 6}, [](int x, int y) { return std::pair(x, y); });
}

TEST(Heif, JoinsAGridAndCutsItToItsSize) {
  const StraightImage whole = grainyWaves({32, 32});
  std::array<std::string, 4> tiles;
  for (int i = 0; i < 4; ++i) {
    tiles[i] = exactAvif(copyOfArea(whole, PixelRect::fromSize(i % 2 * 16, i / 2 * 16, 16, 16)));
  }
  EXPECT_EQ(decodeImage(gridOfFour(tiles, {29, 18}), {}), copyOfArea(whole, {0, 0, 29, 18}));
  EXPECT_THAT(failureOf([&] { imageSize(gridOfFour(tiles, {33, 18}), {}); }),
              testing::StartsWith("invalid_asset"));
}

TEST(Heif, APartHasThePixelsOfTheWhole) {
  const std::string hevc = heifSeed("quadrants.heic");
  const std::string av1 = encodeImage(grainyWaves({64, 64}), {ImageFormat::Avif});
  std::minstd_rand random(1);
  for (const std::string& tile : {hevc, av1}) {
    const std::string file =
        gridOfFour({tile, tile, tile, tile}, {125, 127}, {heifCrop(117, 119, -2, 2), heifTurn(3)});
    for (const int shrink : {1, 1, 2, 4, 8}) {
      const StraightImage whole = decodeImage(file, {}, {shrink});
      const auto below = [&](int end) { return static_cast<int>(random() % end); };
      for (int i = 0; i < 6; ++i) {
        const int x = below(whole.width);
        const int y = below(whole.height);
        const auto area =
            PixelRect::fromSize(x, y, 1 + below(whole.width - x), 1 + below(whole.height - y));
        EXPECT_EQ(decodeImage(file, {}, {shrink, area}), copyOfArea(whole, area)) << shrink;
      }
    }
  }
}

TEST(Heif, TakesOnlyAlphaFromAuxiliaryImages) {
  const auto withAuxiliary = [](const std::string& kind, const char* reference) {
    TestItem color = pictureItemOf(exactAvif(flatPicture({8, 8}, {60, 30, 0, 255})));
    color.references = {{reference, {2}}};
    TestItem other = pictureItemOf(exactAvif(flatPicture({8, 8}, {85, 85, 85, 255})),
                                   {fullBox("auxC", kind + '\0')});
    other.references = {{"auxl", {1}}};
    return levelsAt(decodeImage(heifFile({color, other}), {}), 0, 0);
  };
  const std::string alpha = "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha";
  EXPECT_EQ(withAuxiliary(alpha, "cdsc"), (Levels{60, 30, 0, 85}));
  EXPECT_EQ(withAuxiliary(alpha, "prem"), (Levels{180, 90, 0, 85}));
  EXPECT_EQ(withAuxiliary("urn:com:apple:photo:2020:aux:hdrgainmap", "cdsc")[3], 255);
}

TEST(Heif, NoCropOrFalseHeaderHidesPixelsFromTheLimit) {
  const std::string cropped =
      heifFile({pictureItemOf(heifSeed("quadrants.heic"), {heifCrop(2, 2, 0, 0)})});
  EXPECT_EQ(limitReachedBy([&] { imageSize(cropped, {.maxSourcePixels = 64 * 64 - 1}); }),
            Limit::SourcePixels);
  TestItem lying = pictureItemOf(exactAvif(flatPicture({256, 256}, kQuadrants[0])));
  lying.properties.insert(lying.properties.begin(),
                          fullBox("ispe", bigEndian32(8) + bigEndian32(8)));
  EXPECT_THAT(failureOf([&] { decodeImage(heifFile({lying}), {}); }),
              testing::StartsWith("invalid_asset"));
}

TEST(Heif, AFileThatIsCutAnywhereIsRefused) {
  for (const char* name : {"quadrants.heic", "pq-10-bits.avif"}) {
    const std::string file = heifSeed(name);
    for (size_t size = 12; size < file.size(); ++size) {
      EXPECT_THAT(failureOf([&] { decodeImage(file.substr(0, size), {}); }),
                  testing::StartsWith("invalid_asset"))
          << name << size;
    }
  }
}

TEST(Heif, NamesACodecThatItLacks) {
  EXPECT_EQ(
      failureOf([] { imageSize(heifFile({{"vvc1", "data"}}), {}); }),
      R"(unsupported_format: the HEIF image has a picture of the type "vvc1", which is not read)");
}

}  // namespace
}  // namespace offstage
