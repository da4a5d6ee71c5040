#include <gmock/gmock.h>

#include <regex>

#include "renderer/pack/sheet/frame_names.hpp"
#include "tests/error_of.hpp"
#include "tests/renderer/pack/sprites.hpp"

namespace offstage {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

StraightImage noise(int width, int height, unsigned seed = 1) {
  return noiseIn({width, height}, {0, 0, width, height}, seed);
}

StraightImage firstPageOf(const Sheet& sheet) { return paintPage(sheet, pageImagesOf(sheet)[0]); }

std::string refusalOfSheet(const std::vector<TestSprite>& sprites,
                           const SheetOptions& options = {}) {
  return failureOf([&] { sheetOf(sprites, options); });
}

TEST(FrameNames, NumbersSortByValue) {
  std::vector<std::string> names{"a10", "b",   "a2", "a02",
                                 "a",   "a2x", "a-", "a99999999999999999999"};
  std::ranges::sort(names, naturallyBefore);
  EXPECT_THAT(names,
              ElementsAre("a", "a-", "a02", "a2", "a2x", "a10", "a99999999999999999999", "b"));
}

TEST(FrameNames, ANumberEndsAStem) {
  for (const char* name : {"walk_03.png", "walk3", "walk/3.PNG", "walk (3).jpeg", "walk.0003"}) {
    EXPECT_EQ(splitNumberedName(name), (NumberedName{"walk", 3})) << name;
  }
  EXPECT_EQ(splitNumberedName("walk_3@1.5x.png"), (NumberedName{"walk@1.5x", 3}));
  EXPECT_EQ(splitNumberedName("box3.png"), (NumberedName{"box", 3}));
  for (const char* name :
       {"walk.png", "icon@2x.png", "3d/ship.png", "shot_20240131.png", "icon_16x32.png"}) {
    EXPECT_FALSE(splitNumberedName(name)) << name;
  }
}

TEST(SheetFrames, NumberedNamesMakeAnimations) {
  std::vector<TestSprite> sprites;
  for (const char* name : {"w_10.png", "w_9.png", "lone1.png", "x1.png", "x1.jpg", "1", "2"}) {
    sprites.push_back(spriteOf(name, noise(2, 2)));
  }
  EXPECT_THAT(filesOf(sheetOf(sprites)).bytes["sheet.json"], HasSubstr(R"("animations": {
    "sheet": ["1","2"],
    "w": ["w_9.png","w_10.png"]
  })"));
}

TEST(SheetFrames, AnAnimationThatIsLeftOutWarns) {
  const auto warningsFor = [](std::initializer_list<const char*> names) {
    std::vector<TestSprite> sprites;
    for (const char* name : names) sprites.push_back(spriteOf(name, noise(2, 2)));
    std::string details;
    for (const Warning& warning : sheetOf(sprites, {.formats = {AtlasFormat::Gdx}}).warnings) {
      details += warning.detail;
    }
    return details;
  };
  EXPECT_EQ(warningsFor({"a_1", "a_2", "b1.png", "b1.jpg"}), "");
  EXPECT_THAT(warningsFor({"a_1", "a_2", "a-2"}), HasSubstr("two images have the number 2"));
  EXPECT_THAT(warningsFor({"a", "a_1", "a_2"}), HasSubstr(R"("a" is left out of the libGDX)"));
}

TEST(SheetFrames, ABlankFrameStaysAsOnePixel) {
  const Sheet sheet = sheetOf({spriteOf("blank", StraightImage({9, 7}))});
  EXPECT_EQ(sheet.frames[0].atScale[0].kept, (PixelRect{0, 0, 1, 1}));
  EXPECT_EQ(sheet.frames[0].atScale[0].source, (PixelSize{9, 7}));
  EXPECT_EQ(firstPageOf(sheet), StraightImage({1, 1}));
}

TEST(SheetFrames, FramesThatLookAlikeSharePixels) {
  StraightImage moved = noiseIn({9, 9}, {5, 4, 8, 6});
  moved.at(0, 0)[0] = 200;  // A colour that cannot be seen.
  const std::vector sprites{spriteOf("a", noise(3, 2)), spriteOf("b", moved),
                            spriteOf("c", noise(2, 3))};
  const Sheet sheet = sheetOf(sprites);
  EXPECT_EQ(sheet.pictures.size(), 2);
  EXPECT_EQ(sheet.frames[1].atScale[0].kept, (PixelRect{5, 4, 8, 6}));
  EXPECT_EQ(sheetOf(sprites, {.trim = false}).pictures.size(), 3);
}

TEST(SheetPages, ExtrusionRepeatsTheTrimmedEdge) {
  const StraightImage image = noiseIn({9, 9}, {4, 3, 7, 5});
  const StraightImage expected = imageOf({7, 6}, [&](int x, int y) {
    return pixelAt(image, std::clamp(x + 2, 4, 6), std::clamp(y + 1, 3, 4));
  });
  EXPECT_EQ(firstPageOf(sheetOf({spriteOf("a", image)}, {.extrude = 2})), expected);
}

TEST(SheetPages, ColourBleedsUnderTransparentPixels) {
  const std::vector sprites{spriteOf("a", imageOf({7, 3}, [](int x, int y) {
                                       if (y != 1 || (x != 2 && x != 4)) return Rgba{};
                                       return x == 2 ? Rgba{200, 0, 0, 30} : Rgba{0, 0, 200, 90};
                                     }))};
  const StraightImage page = firstPageOf(sheetOf(sprites, {.trim = false}));
  EXPECT_EQ(pixelAt(page, 0, 0), (Rgba{200, 0, 0, 0}));
  EXPECT_EQ(pixelAt(page, 3, 2), (Rgba{50, 0, 150, 0}));
  EXPECT_EQ(pixelAt(page, 6, 1), (Rgba{0, 0, 200, 0}));
  EXPECT_EQ(firstPageOf(sheetOf(sprites, {.trim = false, .bleed = false})), sprites[0].atScale[0]);
}

TEST(SheetPages, PowersOfTwoAreTheSmallestThatHoldEverything) {
  std::vector<TestSprite> sprites;
  for (const char* name : {"a", "b", "c"}) sprites.push_back(spriteOf(name, noise(15, 15, *name)));
  EXPECT_EQ(sheetOf(sprites, {.pot = true}).pageSize(0, 0).area(), 1024);
  EXPECT_EQ(sheetOf(sprites, {.maxSize = 31, .pot = true}).pages.size(), 3);
}

TEST(SheetPages, ScalesShareALayout) {
  std::vector<TestSprite> sprites;
  for (int i = 1; i < 9; ++i) {
    sprites.push_back({{std::string(i, 'a')}, {noise(3 * i, 4, i), noise(4 * i + 1, 5, i)}});
  }
  const Sheet sheet = sheetOf(sprites, {.scales = {0.75, 1}});
  EXPECT_EQ(sheet.fileStem(1, 0), "sheet-1@0.75x");
  EXPECT_EQ(4 * sheet.pageSize(0, 0).width, 3 * sheet.pageSize(0, 1).width);
  for (const SheetFrame& frame : sheet.frames) {
    EXPECT_EQ(4 * sheet.corner(frame.spot, 0).first, 3 * sheet.corner(frame.spot, 1).first);
    EXPECT_EQ(4 * sheet.corner(frame.spot, 0).second, 3 * sheet.corner(frame.spot, 1).second);
  }
}

TEST(SheetFiles, CarryPivotsSlicesAndAnimations) {
  using enum AtlasFormat;
  std::vector sprites{spriteOf("p_1", noiseIn({20, 10}, {1, 1, 19, 9})),
                      spriteOf("p_2", noise(2, 2))};
  sprites[0].source.pivot = {0.25, 0.8};
  sprites[0].source.slice = {1, 2, 3, 4};
  Files files = filesOf(sheetOf(sprites, {.formats = {Pixi, Phaser, Cocos, Gdx, Css}, .fps = 4}));
  const auto has = [&](const char* file, const char* text) {
    EXPECT_THAT(std::regex_replace(files.bytes[file], std::regex("\n *"), "|"), HasSubstr(text));
  };
  has("sheet.json", R"("trimmed": false, "spriteSourceSize": {"x": 0, "y": 0, "w": 20, "h": 10})");
  has("sheet.json", R"("anchor": {"x": 0.25, "y": 0.8})");
  has("sheet.json", R"("borders": {"left": 4, "top": 1, "right": 2, "bottom": 3})");
  has("sheet.phaser.json", R"("scale9Borders": {"x": 4, "y": 1, "w": 14, "h": 6})");
  has("sheet.phaser.json", R"({"key": "p", "frameRate": 4,)");
  has("sheet.plist", "<key>anchor</key>|<string>{0.25,0.2}</string>");
  has("sheet.plist", "<key>capInsets</key>|<string>{{4,1},{14,6}}</string>");
  has("sheet.plist",
      "<real>0.25</real>|<key>frames</key>|<array>|<string>p_1</string>|<string>p_2<");
  has("sheet.atlas", "20, 10|split: 4, 2, 1, 3|origin: 5, 2|index: 1|p|");
  has("sheet.css", "transform-origin: 25% 80%; --slice: 1px 2px 3px 4px;");
}

TEST(SheetRefusals, NameTheSprite) {
  const TestSprite wide = spriteOf("wide", noise(30, 4));
  EXPECT_THAT(refusalOfSheet({wide, wide}), HasSubstr(R"(two sprites are named "wide")"));
  EXPECT_EQ(refusalOfSheet({wide}, {.maxSize = 30}), "accepted");
  EXPECT_THAT(refusalOfSheet({wide}, {.maxSize = 31, .extrude = 1}),
              HasSubstr(R"("wide" needs 32x6 pixels, but a page is at most 31)"));
  TestSprite sliced = wide;
  sliced.source.slice = {2, 0, 3, 0};
  EXPECT_THAT(refusalOfSheet({sliced}), HasSubstr(R"(does not fit in "wide", which is 30x4)"));
  EXPECT_THAT(refusalOfSheet({spriteOf("a:b", noise(1, 1))}, {.formats = {AtlasFormat::Gdx}}),
              HasSubstr(R"(cannot hold the name "a:b")"));
}

TEST(SheetRefusals, NameTheLimit) {
  const std::vector sprites{spriteOf("a", noise(30, 4)), spriteOf("b", noise(30, 30))};
  const auto under = [&](const Limits& limits, int maxSize = 32) {
    const Error error = errorOf([&] { sheetOf(sprites, {.maxSize = maxSize}, limits); });
    EXPECT_THAT(error.detail, HasSubstr("<limit>"));
    return error.limit;
  };
  EXPECT_EQ(under({}, 20), Limit::SheetSide);
  EXPECT_EQ(under({.maxSide = 20}), Limit::Side);
  EXPECT_EQ(under({.maxFramePixels = 899}), Limit::FramePixels);
  EXPECT_EQ(under({.maxFrames = 1}), Limit::Frames);
  EXPECT_EQ(under({.maxTotalPixels = 1019}), Limit::TotalPixels);
  EXPECT_EQ(under({.maxNodes = 1}), Limit::Nodes);
  EXPECT_EQ(under({.maxTextureBytes = 4079}), Limit::TextureBytes);
}

}  // namespace
}  // namespace offstage
