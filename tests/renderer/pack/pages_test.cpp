#include <gmock/gmock.h>

#include "renderer/atlas/sprite_atlas.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/image/output/encode.hpp"
#include "renderer/image/palette/sprite_colors.hpp"
#include "renderer/resources/images/frame_cutter.hpp"
#include "tests/renderer/pack/sprites.hpp"
#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

// A shaded disc with a soft edge, as in most artwork.
StraightImage ballOf(int side, int hue) {
  return imageOf({side, side}, [=](int x, int y) {
    const double out = std::hypot(x - side / 2.0, y - side / 2.0);
    const int alpha = static_cast<int>(255 * std::clamp(side / 2.0 - out, 0.0, 1.0));
    const int light =
        static_cast<int>(200 - 150 * std::hypot(x - side / 3.0, y - side / 3.0) / side);
    return alpha > 0 ? Rgba{light, light * hue / 4, 255 - 60 * hue, alpha} : Rgba{};
  });
}

std::vector<TestSprite> balls() {
  return {spriteOf("a", ballOf(150, 1)), spriteOf("b", ballOf(120, 2)),
          spriteOf("c", ballOf(90, 4))};
}

TEST(SheetPages, APaletteIsSmallerThanADocumentsAndKeepsAlphasEnds) {
  const Sheet sheet = sheetOf(balls(), {.bleed = false, .output = {.colors = 128}});
  const StraightImage exact = paintPage(sheet, pageImagesOf(sheet).front());
  const std::string file = filesOf(sheet).bytes.at("sheet.png");
  EXPECT_LT(file.size(), 0.8 * encodeImage(exact, {.colors = 128}).size());
  const StraightImage page = decodeImage(file, {});
  double squares = 0;
  for (size_t at = 0; at < page.bytes.size(); at += 4) {
    const int alpha = exact.bytes[at + 3];
    ASSERT_TRUE((alpha != 0 && alpha != 255) || page.bytes[at + 3] == alpha);
    if (alpha == 255) squares += std::pow(page.bytes[at + 1] - exact.bytes[at + 1], 2);
  }
  EXPECT_LT(std::sqrt(squares / coveredArea(exact)), 2);
}

TEST(SheetPages, FewColorsAreKeptAndACoarseRampIsDithered) {
  const StraightImage art = noiseIn({20, 20}, {2, 2, 17, 17});
  EXPECT_EQ(withFewerColors(art, 256), art);
  const StraightImage ramp = imageOf({256, 64}, [](int x, int) { return Rgba{x, x, x, 255}; });
  const StraightImage result = withFewerColors(ramp, 16);
  // Undithered, two columns would be up to 7 levels off.
  for (int x = 16; x < 240; ++x) {
    int sum = 0;
    for (int y = 0; y < 64; ++y) sum += *result.at(x, y) + *result.at(x + 1, y);
    EXPECT_NEAR(sum / 128.0, x + 0.5, 4) << x;
  }
}

TEST(SheetPages, WebpIsLossyUnlessItIsToldOrHasAPalette) {
  const auto pageWith = [](Output output) {
    output.format = output.format.value_or(ImageFormat::Webp);
    const Files files = filesOf(sheetOf(balls(), {.output = output}));
    const std::string name = "sheet" + std::string(extensionOf(*output.format));
    EXPECT_THAT(files.bytes.at("sheet.json"), testing::HasSubstr(quote(name)));
    EXPECT_TRUE(output.maxBytes || isMarkedAsPage(files.bytes.at(name)));
    return files.bytes.at(name);
  };
  const auto pixels = [&](const Output& output) { return decodeImage(pageWith(output), {}); };
  EXPECT_EQ(pixels({.lossless = true}), pixels({ImageFormat::Png}));
  EXPECT_EQ(pixels({.colors = 64}), pixels({.format = ImageFormat::Png, .colors = 64}));
  const size_t usual = pageWith({}).size();
  EXPECT_LT(pageWith({.quality = 20}).size(), usual);
  EXPECT_LT(pageWith({.maxBytes = usual - 200}).size(), usual - 199);
  EXPECT_THROW(pageWith({.maxBytes = 10}), Error);
}

// Unit vectors that differ from pixel to pixel, inside a margin.
StraightImage bumpsOf(PixelSize size, int seed) {
  constexpr Rgba kWays[] = {{255, 128, 128, 255},
                            {128, 255, 128, 255},
                            {0, 128, 128, 255},
                            {128, 0, 128, 255},
                            {128, 128, 255, 255}};
  return imageOf(size, [&](int x, int y) { return kWays[(x + 2 * y + seed) % 5]; });
}

TEST(SheetPages, NormalsFollowTheirFramesThroughEveryOption) {
  const SheetOptions options{.formats = {AtlasFormat::Pixi, AtlasFormat::Gdx},
                             .maxSize = 90,
                             .extrude = 1,
                             .rotate = true,
                             .scales = {1, 2},
                             .output = {.colors = 2},
                             .normalMap = true};
  const auto sizeOfSprite = [](int index, int scale) {
    return index < 3 ? PixelSize{30 * scale, 7 * scale}
                     : PixelSize{(4 + index) * scale, 31 * scale};
  };
  // The first three have the same colours. Of those, the third is flat.
  const auto cutoutOf = [&](int index, int scale) {
    const PixelSize size = sizeOfSprite(index, scale);
    Cutout cutout = cutOut(noiseIn(size, {2, 1, size.width - 1, size.height}), true);
    if (index != 2) addNormals(cutout, bumpsOf(size, index));
    return cutout;
  };
  const Limits limits;
  SheetBuilder builder(options, limits);
  for (int index = 0; index < 5; ++index)
    builder.add({std::string(1, 'a' + index)}, {{cutoutOf(index, 1), cutoutOf(index, 2)}});
  WorkMeter work(limits.maxWork);
  const Sheet sheet = builder.finish(work);
  ASSERT_TRUE(
      std::ranges::any_of(sheet.frames, [](const SheetFrame& frame) { return frame.spot.turned; }));
  const Files files = filesOf(sheet);
  for (const auto& [file, scale] :
       std::map<std::string, int>{{"sheet.json", 1}, {"sheet@2x.json", 2}, {"sheet@2x.atlas", 2}}) {
    const SpriteAtlas atlas = readAtlas(files.bytes.at(file), {});
    for (int index = 0; index < 5; ++index) {
      const AtlasFrame* frame = atlas.find(std::string(1, 'a' + index));
      ASSERT_NE(frame, nullptr);
      std::string name = atlas.pages[frame->page].file;
      const StraightImage page =
          decodeImage(files.bytes.at(name.insert(name.size() - 4, ".normal")), {});
      const Cutout cutout = cutoutOf(index, scale);
      const StraightImage bumps = bumpsOf(cutout.source, index);
      EXPECT_EQ(cutFrame(page, *frame, frame->kept),
                imageOf(cutout.pixels.size(),
                        [&](int x, int y) {
                          Rgba normal =
                              index == 2 ? Rgba{128, 128, 255} : pixelAt(bumps, x + 2, y + 1);
                          normal.a = pixelAt(cutout.pixels, x, y).a;
                          return normal;
                        }))
          << file << index;
      const PixelRect region = frame->region();
      EXPECT_EQ(pixelAt(page, region.left - 1, region.top), pixelAt(page, region.left, region.top));
    }
  }
}

TEST(SheetPages, AMeanOfNormalsIsMadeUnitAndAFaintFlatOneStaysFlat) {
  const auto normalsOf = [](Rgba drawn) {
    Cutout cutout = cutOut(flatImage({1, 1}, {1, 2, 3, 200}), true);
    addNormals(cutout, flatImage({1, 1}, drawn));
    return cutout.normals.bytes;
  };
  EXPECT_THAT(normalsOf({191, 128, 191, 255}), testing::ElementsAre(218, 128, 218, 200));
  EXPECT_THAT(normalsOf({170, 170, 255, 3}), testing::IsEmpty());
}

}  // namespace
}  // namespace offstage
