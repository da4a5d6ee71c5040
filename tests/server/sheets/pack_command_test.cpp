#include <fmt/core.h>
#include <sched.h>

#include "renderer/image/output/encode.hpp"
#include "tests/server/sheets/sheet_files.hpp"

namespace offstage {
namespace {

TEST(PackCommand, PacksAFolderAndSkipsWhatIsNoImage) {
  const TempFolder folder;
  folder.write("art/hero/walk 10.PNG", plainPng({4, 6}));
  folder.write("art/hero/walk 9.PNG", plainPng({4, 6}, {9, 99, 199, 1}));
  folder.write("art/dot.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="4" height="2">
                                 <rect width="2" height="2" fill="#ff8000"/></svg>)");
  for (const char* stray : {"art/.DS_Store", "art/._dot.png", "art/notes.txt"})
    folder.write(stray, "x");
  const Outcome outcome = runIn(folder, {"pack", "art/", "-o", "out/game", "--format", "pixi,css",
                                         "--format", "gdx", "--scales", "1,0.5"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr(R"(note: skipped "art/.DS_Store")"), HasSubstr("notes.txt")));
  EXPECT_THAT(outcome.out, HasSubstr("3 frames (3 distinct) and 1 animation on 1 page"));
  const FilesByName files = filesIn(folder, "out");
  EXPECT_THAT(files, ElementsAre(Key("game.atlas"), Key("game.css"), Key("game.json"),
                                 Key("game.png"), Key("game@0.5x.atlas"), Key("game@0.5x.css"),
                                 Key("game@0.5x.json"), Key("game@0.5x.png")));
  EXPECT_THAT(files.at("game.json"),
              HasSubstr(R"("hero/walk": ["hero/walk 9.PNG","hero/walk 10.PNG"])"));
  EXPECT_EQ(pixelAt(frameIn(files, "game.json", "hero/walk 9.PNG"), 1, 1), (Rgba{9, 99, 199, 1}));
  EXPECT_EQ(pngOf(frameIn(files, "game@0.5x.json", "hero/walk 10.PNG")), plainPng({2, 3}));
  EXPECT_EQ(frameIn(files, "game@0.5x.json", "dot.svg"),
            imageOf({2, 1}, [](int x, int) { return x == 0 ? kOrange : Rgba{}; }));
}

std::string gifOfFrames(int count) {
  using namespace std::string_literals;
  std::string gif = "GIF89a\1\0\1\0\x80\0\0\xff\0\0\0\0\xff"s;
  for (int i = 0; i < count; ++i) {
    gif += "!\xf9\4\0\n\0\0\0"s + ",\0\0\0\0\1\0\1\0\0\2\2\x44\1\0"s;
  }
  return gif + ';';
}

TEST(PackCommand, WarnsOfTheFramesThatItDrops) {
  const TempFolder folder;
  folder.write("moving.json", R"({"width": 4, "height": 1, "frames": {"count": 3, "fps": 1},
    "scene": {"type": "rect", "width": 1, "height": 1, "fill": "red",
              "animate": {"x": {"keys": [[0, 0], [2, 2]]}}}})");
  folder.write("still.json", R"({"width": 1, "height": 1, "background": "red"})");
  for (const std::string name : {"moving", "still"}) {
    for (const char* extension : {".png", ".webp"}) {
      ASSERT_EQ(runIn(folder, {"render", name + ".json", "-o", "art/" + name + extension}).status,
                0);
    }
    folder.write("art/" + name + ".gif", gifOfFrames(name == "moving" ? 3 : 1));
  }
  const Outcome outcome = runIn(folder, {"pack", "art", "-o", "out/s", "--scales", "1,2"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 3) << outcome.err;
  for (const std::string extension : {"gif", "png", "webp"}) {
    EXPECT_THAT(outcome.err,
                testing::ContainsRegex("moving." + extension + "[^\n]*first of its 3 frames"));
  }
}

TEST(PackCommand, TakesOriginalsInOtherFormatsOnlyWhenTheyAreNamed) {
  const TempFolder folder;
  for (const std::string extension : {"png", "avif", "bmp", "heic", "tif", "tiff"}) {
    folder.write("art/hero." + extension, plainPng({1, 1}));
  }
  const Outcome outcome = runIn(folder, {"pack", "art", "-o", "s"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 5) << outcome.err;
  EXPECT_EQ(runIn(folder, {"pack", "art/hero.heic", "-o", "one"}).err, "");
  EXPECT_THAT(folder.read("one.json"), HasSubstr("hero.heic"));
}

TEST(PackCommand, NotesAnExtensionThatDoesNotSetTheFormat) {
  const TempFolder folder;
  folder.write("a.png", plainPng({1, 1}));
  folder.write("job.json", R"({"sprites": [{"name": "a", "src": "a.png"}]})");
  EXPECT_THAT(runIn(folder, {"pack", "a.png", "-o", "x.webp"}).err, HasSubstr("\"x.webp.png\""));
  EXPECT_THAT(runIn(folder, {"sheet", "job.json", "-o", "y.JPG"}).err, HasSubstr("\"y.JPG.png\""));
  EXPECT_TRUE(folder.has("x.webp.png") && folder.has("x.webp.json") && folder.has("y.JPG.png"));
  for (const char* prefix : {"z.png", "z.v2", "z.webp/"}) {
    EXPECT_EQ(runIn(folder, {"pack", "a.png", "-o", prefix}).err, "");
  }
  EXPECT_EQ(runIn(folder, {"pack", "a.png", "-o", "w.webp", "--image-format", "webp"}).err, "");
  EXPECT_EQ(runIn(folder, {"pack", "a.png", "-o", "v.xml", "--format", "sparrow"}).err, "");
  EXPECT_THAT(runIn(folder, {"pack", "a.png", "-o", "u.xml"}).err, HasSubstr("\"u.xml.png\""));
  EXPECT_TRUE(folder.has("w.webp") && folder.has("w.json") && folder.has("v.xml"));
}

TEST(PackCommand, EachFlagTakesEffect) {
  const TempFolder folder;
  folder.write("a.png",
               pngOf(imageOf({20, 20}, [](int x, int) { return x < 10 ? kOrange : Rgba{}; })));
  folder.write("b.png", plainPng({20, 10}));
  const auto packed = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"pack", "a.png", "b.png", "-o", "out/s.json"});
    const Outcome outcome = runIn(folder, flags);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out + folder.read("out/s.json");
  };
  EXPECT_THAT(packed({"--rotate", "--padding", "0"}), HasSubstr("100.0% occupied"));
  EXPECT_THAT(packed({"--no-trim", "--padding", "5"}), HasSubstr("s.png  20x35"));
  EXPECT_THAT(packed({"--columns", "2", "--extrude", "1"}), HasSubstr("s.png  46x22"));
  EXPECT_THAT(packed({"--grid", "--pot"}), HasSubstr("s.png  64x32"));
  EXPECT_THAT(packed({"--max-size", "20"}), HasSubstr("s-1.png"));
  EXPECT_THAT(packed({"--source-scale", "2"}), HasSubstr(R"("sourceSize": {"w": 10, "h": 5})"));
  EXPECT_THAT(packed({"--pivot", "0.5,1"}), HasSubstr(R"("anchor": {"x": 0.5, "y": 1})"));
}

TEST(PackCommand, APatternGivesSomeFramesAPivot) {
  const TempFolder folder;
  for (const char* name : {"art/hero/a.png", "art/hero/b,=[1].png", "art/tree.png"})
    folder.write(name, plainPng({2, 2}));
  const Outcome outcome =
      runIn(folder, {"pack", "art", "-o", "s", "--pivot", "her*=0.5,1", "--pivot", "0,-1",
                     "--pivot", "hero/b,=[1].png=1,0", "--pivot", "villain/*=0,0"});
  EXPECT_THAT(outcome.err, HasSubstr(R"(no frame matches the pivot's pattern "villain/*")"));
  const json frames = json::parse(folder.read("s.json"))["frames"];
  EXPECT_EQ(frames["hero/a.png"]["anchor"], json({{"x", 0.5}, {"y", 1}}));
  EXPECT_EQ(frames["hero/b,=[1].png"]["anchor"], json({{"x", 1}, {"y", 0}}));
  EXPECT_EQ(frames["tree.png"]["anchor"], json({{"x", 0}, {"y", -1}}));
  EXPECT_EQ(runIn(folder, {"pack", "art", "-o", "s", "--pivot", "a=1"}).status, 2);
}

TEST(PackCommand, NeitherTheOrderOfFilesNorTheCoresChangeAByte) {
  const TempFolder folder;
  std::vector<std::string> arguments{"pack", "--rotate", "--max-size", "64", "-o", "one/"};
  for (int i = 0; i < 80; ++i) {
    arguments.push_back(folder.write(fmt::format("art/{}{}.png", "abcde"[i % 5], i),
                                     plainPng({1 + i % 13, 1 + i % 17}, {i % 40, 0, 0, 255})));
  }
  cpu_set_t all;
  cpu_set_t one{};
  ::sched_getaffinity(0, sizeof all, &all);
  CPU_SET(::sched_getcpu(), &one);
  ::sched_setaffinity(0, sizeof one, &one);
  const Outcome alone = runIn(folder, arguments);
  ::sched_setaffinity(0, sizeof all, &all);
  ASSERT_EQ(alone.status, 0) << alone.err;
  arguments[5] = "all/";
  std::reverse(arguments.begin() + 6, arguments.end());
  runIn(folder, arguments);
  EXPECT_TRUE(filesIn(folder, "one") == filesIn(folder, "all"));
}

TEST(PackCommand, ThePlaceOfMemoryChangesNoByteOfAPage) {
  const StraightImage page = imageOf({6, 2}, [](int, int) { return kOrange; });
  const std::string first = encodeImage(page, {});
  std::vector<std::string> held;
  for (int i = 0; i < 500; ++i) {
    held.emplace_back().reserve(100'000);  // Moves the encoder's memory.
    ASSERT_EQ(encodeImage(page, {}), first) << i;
  }
}

TEST(PackCommand, AFailureNamesItsCauseAndLeavesTheLastSheet) {
  const TempFolder folder;
  folder.write("art/good.png", plainPng({8, 8}));
  folder.write("cut/short.png", plainPng({8, 8}).substr(0, 50));
  folder.write("twin/good.png", plainPng({2, 2}));
  folder.write("latin/caf\xE9.png", plainPng({2, 2}));
  folder.write("huge/sky.png", plainPng({2049, 1}));
  ASSERT_EQ(runIn(folder, {"pack", "art", "-o", "out/s"}).status, 0);
  const FilesByName before = filesIn(folder, "out");
  for (const auto& [argument, cause] : FilesByName{
           {"cut", R"(sprite "short.png": the PNG is damaged)"},
           {"twin", R"(two sprites are named "good.png": "art/good.png" and "twin/good.png")"},
           {"latin", "is not UTF-8"},
           {"huge", R"("sky.png" needs 2049x1 pixels)"},
           {"absent", R"(there is no "absent")"},
           {"--format=spine", "allowed: pixi, phaser, cocos, gdx, css, godot, unity, sparrow"},
           {"--scales=1,0", "from 0.01 to 16"},
           {"--padding=-1", "from 0 to 256"}}) {
    const Outcome outcome = runIn(folder, {"pack", "art", argument, "-o", "out/s"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_TRUE(filesIn(folder, "out") == before) << argument;
  }
}

TEST(PackCommand, TellsItsOwnPagesFromSprites) {
  const TempFolder folder;
  folder.write("art/hero.png", plainPng({8, 8}));
  folder.write("art/tree.png", plainPng({7, 8}));
  const std::vector<std::string> inPlace{"pack",       "art", "-o",       "art/all",
                                         "--max-size", "16",  "--scales", "1,2"};
  ASSERT_EQ(runIn(folder, inPlace).status, 0);
  const FilesByName first = filesIn(folder, "art");
  EXPECT_THAT(runIn(folder, inPlace).err, HasSubstr(R"("art/all-1@2x.png", which is a page)"));
  EXPECT_THAT(runIn(folder, {"pack", "art", "-o", "art/hero"}).err,
              HasSubstr(R"(would replace its input "art/hero.png")"));
  EXPECT_TRUE(filesIn(folder, "art") == first);
}

TEST(PackCommand, TakesOnlyItsOwnAtlasAsASignOfAPage) {
  for (const char* format :
       {"pixi", "phaser", "cocos", "gdx", "css", "godot", "unity", "sparrow"}) {
    const TempFolder folder;
    folder.write("art/hero.png", plainPng({8, 8}));
    folder.write("art/hero.json", R"({"meta": {"app": "Aseprite", "image": "hero.png"}})");
    const auto packTo = [&](const char* prefix) {
      return runIn(folder, {"pack", "art", "-o", prefix, "--format", format});
    };
    EXPECT_THAT(packTo("art/hero").err, HasSubstr("would replace its input")) << format;
    EXPECT_EQ(packTo("art/h").status, 0) << format;
    folder.write("art/h.png", plainPng({3, 3}));
    EXPECT_THAT(packTo("art/h").out, HasSubstr("1 frame")) << format;
  }
}

TEST(PackCommand, ScalesWithNoHaloOrByWholePixels) {
  const TempFolder folder;
  const auto square = [](int side) {
    return imageOf({4 * side, 4 * side},
                   [=](int x, int y) { return x / side == 1 && y / side == 1 ? kOrange : Rgba{}; });
  };
  folder.write("a.png", pngOf(square(8)));
  runIn(folder, {"pack", "a.png", "-o", "out/s", "--scales", "0.5,2"});
  EXPECT_EQ(coveredBounds(frameIn(filesIn(folder, "out"), "s@0.5x.json", "a.png")),
            (PixelRect{3, 3, 9, 9}));
  EXPECT_EQ(coveredBounds(frameIn(filesIn(folder, "out"), "s@2x.json", "a.png")),
            (PixelRect{15, 15, 33, 33}));
  runIn(folder, {"pack", "a.png", "-o", "out/s", "--scales", "3", "--sampling", "nearest"});
  EXPECT_EQ(frameIn(filesIn(folder, "out"), "s@3x.json", "a.png"), square(24));
}

TEST(PackCommand, KnowsAPageThatNoAtlasNamesOrThatWasOptimised) {
  const TempFolder folder;
  folder.write("art/hero.png", plainPng({8, 8}));
  folder.write("art/R&D-9.png", plainPng({7, 8}));
  const auto packed = [&](const char* format, const char* maxSize) {
    return runIn(folder,
                 {"pack", "art", "-o", "art/R&D", "--format", format, "--max-size", maxSize})
        .out;
  };
  ASSERT_THAT(packed("cocos", "8"), HasSubstr("R&D-1.png"));
  EXPECT_THAT(packed("phaser", "99"), HasSubstr("2 frames (2 distinct)"));
  folder.write("art/R&D.png", plainPng({3, 3}));
  EXPECT_THAT(packed("phaser", "99"), HasSubstr("2 frames (2 distinct)"));
}

}  // namespace
}  // namespace offstage
