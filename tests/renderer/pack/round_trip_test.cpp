#include <fmt/core.h>
#include <gmock/gmock.h>

#include "renderer/atlas/sprite_atlas.hpp"
#include "renderer/image/input/decode.hpp"
#include "tests/renderer/pack/sprites.hpp"

namespace offstage {
namespace {

using enum AtlasFormat;

// Trimmed unevenly, long and thin, blank, repeated, and with awkward names.
std::vector<TestSprite> variedSprites(int scales = 1) {
  const std::vector<std::string> odd{"a b.png", "\"q\" 'r'", "R&D <x>", "日本/кот", "back\\slash"};
  std::vector<TestSprite> sprites;
  for (int i = 0; i < 24; ++i) {
    TestSprite& sprite = sprites.emplace_back();
    sprite.source.name = i < 5 ? odd[i] : fmt::format("{}_{}", i % 2 == 1 ? "run" : "hop", i);
    const int shape = i % 21;
    for (int scale = 1; scale <= scales; ++scale) {
      const PixelSize size{(5 + shape * 7 % 26) * scale, (6 + shape * 11 % 25) * scale};
      const PixelRect shown{shape % 3, shape % 4, size.width - shape % 2, size.height - shape % 3};
      sprite.atScale.push_back(noiseIn(size, shape == 9 ? PixelRect{} : shown, shape));
    }
  }
  return sprites;
}

std::string atlasFileOf(const Sheet& sheet, AtlasFormat format, size_t page, size_t scale) {
  return sheet.fileStem(format == Cocos || format == Sparrow ? page : 0, scale)
      .append(kAtlasExtensions[static_cast<size_t>(format)]);
}

const SheetFrame& frameNamed(const Sheet& sheet, const std::string& name) {
  return *std::ranges::find(sheet.frames, name, &SheetFrame::name);
}

// All the sprites in a row, so that one picture checks them.
void expectDrawnAsAlone(const std::vector<TestSprite>& sprites, const SheetOptions& options) {
  const Sheet sheet = sheetOf(sprites, options);
  Files files = filesOf(sheet);
  for (size_t scale = 0; scale < sheet.scales.size(); ++scale) {
    const auto drawRow = [&](const auto& fieldsOf) {
      std::string list;
      for (int x = 0; const TestSprite& sprite : sprites) {
        const StraightImage& image = sprite.atScale[scale];
        list += fmt::format(R"({{"type": "image", "x": {}, "width": {}, "height": {}, {}}},)",
                            64 * x++, image.width, image.height, fieldsOf(sprite));
      }
      return renderList({64 * 24, 64}, list + "null", files).image;
    };
    int count = 0;
    const StraightImage alone = drawRow([&](const TestSprite& sprite) {
      files.bytes[std::to_string(++count)] = pngOf(sprite.atScale[scale]);
      return fmt::format(R"("src": "{}")", count);
    });
    ASSERT_GT(coveredArea(alone), 1000);
    for (const AtlasFormat format : options.formats) {
      const StraightImage packed = drawRow([&](const TestSprite& sprite) {
        const size_t page = frameNamed(sheet, sprite.source.name).page;
        return fmt::format(R"("src": "{}", "frame": {})", atlasFileOf(sheet, format, page, scale),
                           quote(sprite.source.name));
      });
      EXPECT_TRUE(packed == alone) << atlasFileOf(sheet, format, 0, scale);
    }
  }
}

int turnedFramesOf(const Sheet& sheet) {
  return std::ranges::count_if(sheet.frames, [](const auto& frame) { return frame.spot.turned; });
}

TEST(SheetRoundTrip, OnOnePageOrSeveral) {
  SheetOptions options{.formats = {Pixi, Phaser, Cocos, Gdx, Sparrow}};
  expectDrawnAsAlone(variedSprites(), options);
  options.maxSize = 48;
  options.extrude = 2;
  ASSERT_GT(sheetOf(variedSprites(), options).pages.size(), 3);
  expectDrawnAsAlone(variedSprites(), options);
}

TEST(SheetRoundTrip, RotatedEitherWay) {
  for (const std::set<AtlasFormat>& formats : {std::set{Pixi, Cocos, Gdx, Sparrow}, {Gdx}}) {
    const SheetOptions options{.formats = formats, .maxSize = 64, .padding = 0, .rotate = true};
    const Sheet sheet = sheetOf(variedSprites(), options);
    ASSERT_GT(turnedFramesOf(sheet), 2);
    EXPECT_EQ(filesOf(sheet).bytes.contains("sheet.gdx.png"), formats.size() > 1);
    expectDrawnAsAlone(variedSprites(), options);
  }
}

TEST(SheetRoundTrip, AtTwoScalesAndInAGrid) {
  SheetOptions options{
      .formats = {Pixi, Phaser, Cocos, Gdx, Sparrow}, .maxSize = 128, .scales = {1, 2}};
  options.pot = true;
  expectDrawnAsAlone(variedSprites(2), options);
  options.grid = true;
  expectDrawnAsAlone(variedSprites(2), options);
}

// Drawing premultiplies, which would hide a loss of colour in faint pixels.
TEST(SheetRoundTrip, VisiblePixelsAreStoredExactly) {
  const Files files = filesOf(sheetOf(variedSprites(), {.extrude = 1, .rotate = true}));
  const SpriteAtlas atlas = readAtlas(files.bytes.at("sheet.json"), {});
  const StraightImage page = decodeImage(files.bytes.at("sheet.png"), {});
  for (const TestSprite& sprite : variedSprites()) {
    const StraightImage& image = sprite.atScale[0];
    const Affine toPage = atlas.find(sprite.source.name)->toPage();
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        if (pixelAt(image, x, y).a == 0) continue;
        const Vec2 at = toPage.apply({x + 0.5, y + 0.5});
        ASSERT_EQ(pixelAt(page, at.x, at.y), pixelAt(image, x, y)) << sprite.source.name;
      }
    }
  }
}

TEST(SheetRoundTrip, TheOrderOfSpritesChangesNoByte) {
  const SheetOptions options{.formats = {Pixi, Cocos, Gdx}, .maxSize = 64, .rotate = true};
  std::vector<TestSprite> sprites = variedSprites();
  const Files first = filesOf(sheetOf(sprites, options));
  for (unsigned seed = 0; seed < 3; ++seed) {
    std::ranges::shuffle(sprites, std::mt19937(seed));
    EXPECT_TRUE(filesOf(sheetOf(sprites, options)).bytes == first.bytes);
  }
}

TEST(SheetRoundTrip, FormatsThatCannotRotateTurnItOff) {
  for (const AtlasFormat format : {Phaser, Css}) {
    const Sheet sheet = sheetOf(variedSprites(), {.formats = {Pixi, format}, .rotate = true});
    EXPECT_EQ(turnedFramesOf(sheet), 0);
    EXPECT_THAT(sheet.warnings.at(0).detail, testing::HasSubstr("no frame is rotated"));
  }
}

}  // namespace
}  // namespace offstage
