#include <fmt/core.h>

#include "renderer/image/output/encode.hpp"
#include "tests/end_to_end/harness/form.hpp"
#include "tests/end_to_end/harness/test_server.hpp"
#include "tests/end_to_end/harness/unzip.hpp"
#include "tests/renderer/aseprite/aseprite_files.hpp"
#include "tests/server/sheets/sheet_files.hpp"

namespace offstage {
namespace {

// Faint, so that premultiplying would change it.
StraightImage heroFrame(int index) {
  return imageOf({8, 4}, [=](int x, int y) {
    return x == index && y > 0 ? Rgba{50 * index + 7, 99, 60 * y, 3} : Rgba{};
  });
}

// Four frames, two tags that overlap, and a pivot that moves at the third frame.
std::string heroFile() {
  const std::string slice =
      ase::chunk(0x2022, ase::longs({2, 2, 0}) + ase::text("feet") +
                             ase::longs({0, 1, 1, 2, 2, 1, 3}) + ase::longs({2, 4, 0, 2, 2, 2, 1}));
  std::vector<std::string> frames;
  for (int index = 0; index < 4; ++index) {
    const std::vector<uint8_t> pixels = heroFrame(index).bytes;
    std::vector<std::string> chunks;
    if (index == 0)
      chunks = {ase::layer(), slice, ase::tags({{"walk", 0, 2, 2}, {"fall", 2, 3, 1, 1}})};
    chunks.push_back(ase::cel({}, 8, 4, {pixels.begin(), pixels.end()}));
    frames.push_back(ase::frame(chunks, index == 1 ? 250 : 50));
  }
  return ase::file({8, 4}, frames);
}

void expectHeroFrames(const FilesByName& files) {
  const json atlas = json::parse(files.at("s.json"));
  for (int index = 0; index < 4; ++index) {
    const std::string name = fmt::format("hero_000{}", index);
    EXPECT_EQ(frameIn(files, "s.json", name), heroFrame(index));
    EXPECT_EQ(atlas["frames"][name]["anchor"],
              index < 2 ? json({{"x", 0.25}, {"y", 1}}) : json({{"x", 0.75}, {"y", 0.25}}));
  }
}

void expectHeroAnimations(const FilesByName& files) {
  const json atlas = json::parse(files.at("s.json"));
  EXPECT_EQ(atlas["frames"].size(), 4);
  EXPECT_EQ(atlas["animations"], json::parse(R"({"hero_fall": ["hero_0003", "hero_0002"],
      "hero_walk": ["hero_0000", "hero_0001", "hero_0002", "hero_0001"]})"));
  EXPECT_EQ(atlas["meta"]["durations"], json::parse(R"({"hero_walk": [50, 250, 50, 250]})"));
  EXPECT_EQ(atlas["meta"]["fps"]["hero_fall"], 20);
}

TEST(Repacking, AnAsepriteFileKeepsItsTagsDurationsAndPivots) {
  const TempFolder folder;
  folder.write("hero.aseprite", heroFile());
  const Outcome outcome =
      runIn(folder, {"pack", "hero.aseprite", "-o", "out/s", "--format", "pixi,css,godot"});
  ASSERT_EQ(outcome.err, "");
  const FilesByName files = filesIn(folder, "out");
  expectHeroFrames(files);
  expectHeroAnimations(files);
  const json atlas = json::parse(files.at("s.json"));
  EXPECT_EQ(atlas["frames"]["hero_0001"]["duration"], 250);
  EXPECT_EQ(atlas["meta"]["plays"], json({{"hero_fall", 1}}));
  EXPECT_THAT(files.at("s.css"),
              AllOf(HasSubstr("0.6s step-end infinite"), HasSubstr("0.1s step-end 1 "),
                    HasSubstr("  8.33333333% {")));
  EXPECT_THAT(files.at("s.tres"),
              AllOf(HasSubstr("\"duration\": 5.0,\n\"texture\": SubResource(\"frame_1\")"),
                    HasSubstr("\"loop\": false,\n\"name\": &\"hero_fall\",\n\"speed\": 20.0")));
}

TEST(Repacking, EachFormatThatIsReadGivesBackWhatItHolds) {
  for (const auto& [format, file] : FilesByName{{"pixi", "a.json"},
                                                {"phaser", "a.phaser.json"},
                                                {"cocos", "a.plist"},
                                                {"gdx", "a.atlas"},
                                                {"sparrow", "a.xml"}}) {
    SCOPED_TRACE(format);
    const TempFolder folder;
    folder.write("hero.aseprite", heroFile());
    runIn(folder,
          {"pack", "hero.aseprite", "-o", "a", "--format", format, "--rotate", "--extrude", "1"});
    ASSERT_EQ(runIn(folder, {"pack", file, "--all-frames", "-o", "out/s"}).err, "");
    const FilesByName files = filesIn(folder, "out");
    expectHeroFrames(files);
    if (format != "sparrow") {
      expectHeroAnimations(files);
      continue;
    }
    EXPECT_EQ(json::parse(files.at("s.json"))["animations"]["hero_walk"].size(), 4);
    EXPECT_EQ(frameIn(files, "s.json", "hero_walk_0003"), heroFrame(1));
  }
}

TEST(Repacking, AsepritesOwnExportKeepsItsTagsWhateverItsNames) {
  const TempFolder folder;
  folder.write("run.png",
               pngOf(imageOf({6, 2}, [](int x, int) { return Rgba{x / 2, 0, 0, 255}; })));
  folder.write("run.json", R"({"frames": [
      {"filename": "z", "frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "duration": 30},
      {"filename": "z", "frame": {"x": 2, "y": 0, "w": 2, "h": 2}, "duration": 40},
      {"filename": "a", "frame": {"x": 4, "y": 0, "w": 2, "h": 2}, "duration": 50}],
    "meta": {"image": "C:\\art\\run.png",
      "frameTags": [{"name": "go", "from": 0, "to": 2, "direction": "reverse", "repeat": "2"}],
      "slices": [{"keys": [{"frame": 1, "bounds": {"x": 0, "y": 0, "w": 2, "h": 2},
                            "center": {"x": 1, "y": 0, "w": 1, "h": 1}, "pivot": {"x": 1, "y": 2}}]}]}})");
  ASSERT_EQ(runIn(folder, {"pack", "run.json", "--all-frames", "-o", "out/s"}).err, "");
  const json atlas = json::parse(folder.read("out/s.json"));
  EXPECT_EQ(atlas["animations"], json::parse(R"({"run_go": ["a", "z_0001", "z"]})"));
  EXPECT_EQ(atlas["meta"]["durations"]["run_go"], json({50, 40, 30}));
  EXPECT_EQ(atlas["meta"]["plays"]["run_go"], 2);
  EXPECT_FALSE(atlas["frames"]["z"].contains("anchor"));
  EXPECT_EQ(atlas["frames"]["a"]["anchor"], json({{"x", 0.5}, {"y", 1}}));
  EXPECT_EQ(atlas["frames"]["a"]["borders"],
            json({{"left", 1}, {"top", 0}, {"right", 0}, {"bottom", 1}}));
  EXPECT_EQ(pixelAt(frameIn(filesIn(folder, "out"), "s.json", "z_0001"), 0, 0),
            (Rgba{1, 0, 0, 255}));
}

std::string heroAnimation(ImageFormat format) {
  const auto encoder = makeAnimationEncoder({.format = format, .lossless = true},
                                            Frames::ofFile({0.05, 0.25, 0}, 3));
  for (int index = 0; index < 3; ++index) {
    const StraightImage image = heroFrame(index);
    ImageBands bands(image);
    encoder->add(bands);
  }
  return encoder->finish();
}

TEST(Repacking, AnAnimatedImageKeepsItsPixelsDelaysAndLoops) {
  for (const ImageFormat format : {ImageFormat::Png, ImageFormat::Webp}) {
    const TempFolder folder;
    folder.write("moving", heroAnimation(format));
    folder.write("job.json", R"({"sprites": [{"name": "m", "src": "moving", "frames": "all"}]})");
    ASSERT_EQ(runIn(folder, {"sheet", "job.json", "-o", "out/s"}).err, "");
    const FilesByName files = filesIn(folder, "out");
    for (int index = 0; index < 3; ++index) {
      EXPECT_EQ(frameIn(files, "s.json", fmt::format("m_000{}", index)), heroFrame(index));
    }
    const json meta = json::parse(files.at("s.json"))["meta"];
    EXPECT_EQ(meta["durations"]["m"], json({50, 250, 100}));  // As browsers play a delay of 0.
    EXPECT_EQ(meta["plays"]["m"], 3);
  }
}

TEST(Repacking, AFolderGivesMoreOnlyWhenAsked) {
  const TempFolder folder;
  folder.write("art/hero.aseprite", heroFile());
  folder.write("art/hero.webp", heroAnimation(ImageFormat::Webp));
  folder.write("art/level.json", R"({"tiles": []})");
  folder.write("art/swatches.ase", "ASEF");
  folder.write("ok.png", plainPng({8, 8}));
  folder.write("no.png", plainPng({7, 8}));
  runIn(folder, {"pack", "ok.png", "no.png", "-o", "art/ui/old", "--format", "pixi,cocos",
                 "--max-size", "8"});
  const auto namesAfter = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"pack", "art", "-o", "art/s", "--image-format", "webp"});
    const Outcome outcome = runIn(folder, flags);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    const json frames = json::parse(folder.read("art/s.json"))["frames"];
    std::string names;
    for (const auto& entry : frames.items()) names += entry.key() + ' ';
    return names;
  };
  EXPECT_EQ(namesAfter({}), "hero.webp ui/old-1.png ui/old.png ");
  EXPECT_EQ(namesAfter({"--all-frames"}),
            "hero.aseprite_0000 hero.aseprite_0001 hero.aseprite_0002 hero.aseprite_0003 "
            "hero.webp_0000 hero.webp_0001 hero.webp_0002 ui/no.png ui/ok.png ");
}

TEST(Repacking, AnAtlasKeepsItsNormalMapOrWarns) {
  constexpr Rgba kLeft{0, 128, 128, 255};
  constexpr Rgba kUp{128, 255, 128, 255};
  const TempFolder folder;
  folder.write("art/a.png", plainPng({4, 6}));
  folder.write("art/a_n.png",
               pngOf(imageOf({4, 6}, [&](int, int y) { return y < 2 ? kLeft : kUp; })));
  folder.write("art/a.json", R"({"meta": {"image": "a.png", "normalMap": "a_n.png"}, "frames": {
      "turned": {"frame": {"x": 0, "y": 0, "w": 4, "h": 2}, "rotated": true},
      "upright": {"frame": {"x": 0, "y": 4, "w": 4, "h": 2}}}})");
  std::vector<std::string> pack{"pack", "art", "--all-frames", "-o", "out/s", "--scales", "1,0.5"};
  EXPECT_THAT(runIn(folder, pack).err, HasSubstr(R"(the normal map "a_n.png" is left out)"));
  EXPECT_EQ(json::parse(folder.read("out/s.json"))["frames"].size(), 2);

  pack.insert(pack.end(), {"--maps", "normal"});
  ASSERT_EQ(runIn(folder, pack).err, "");
  FilesByName files = filesIn(folder, "out");
  files["s.png"] = files.at("s.normal.png");
  files["s@0.5x.png"] = files.at("s@0.5x.normal.png");
  EXPECT_EQ(frameIn(files, "s.json", "turned"),
            imageOf({4, 2}, [&](int x, int) { return x < 2 ? kLeft : kUp; }));
  EXPECT_EQ(frameIn(files, "s@0.5x.json", "upright"),
            imageOf({2, 1}, [&](int, int) { return kUp; }));

  folder.write("art/a_n.png", plainPng({2, 3}));
  EXPECT_THAT(runIn(folder, pack).err, HasSubstr("is 2x3, but its page is 4x6"));
}

TEST(Repacking, AFailureNamesItsCause) {
  const TempFolder folder;
  folder.write("a.png", plainPng({4, 4}));
  const auto atlasWith = [&](const std::string& name, const std::string& page, int x) {
    folder.write(name, fmt::format(R"(<TextureAtlas imagePath="{}"><SubTexture name="f" x="{}" y="0"
                                      width="4" height="4"/></TextureAtlas>)",
                                   page, x));
  };
  atlasWith("a.xml", "stale.png", 0);
  atlasWith("lost.xml", "gone.png", 0);
  atlasWith("wide.xml", "a.png", 1);
  folder.write("cut.aseprite", heroFile().substr(0, 200));
  folder.write("lottie.json", R"({"fr": 30, "layers": []})");
  for (const auto& [file, cause] :
       FilesByName{{"lost.xml", R"(cannot read "gone.png")"},
                   {"wide.xml", R"(frame "f": its region [1, 0, 4, 4] lies outside)"},
                   {"cut.aseprite", "it is cut short"},
                   {"lottie.json", "it is a Lottie animation"},
                   {"a.xml", R"(would replace its input "a.png")"}}) {
    const Outcome outcome = runIn(folder, {"pack", file, "--all-frames", "-o", "a"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_THAT(runIn(folder, {"pack", "a.xml", "--all-frames", "-o", "b"}).err,
              HasSubstr(R"(the page "stale.png" is not there)"));
  EXPECT_THAT(runIn(folder, {"pack", "a.xml", "-o", "b"}).err,
              HasSubstr("--all-frames repacks an atlas"));
  folder.write("job.json", R"({"sprites": [{"name": "a", "src": "a.xml"}]})");
  EXPECT_THAT(runIn(folder, {"sheet", "job.json", "-o", "b"}).err,
              HasSubstr(R"(give "frames": "all")"));
}

TEST(Repacking, TheRouteTakesUploads) {
  const TempFolder folder;
  folder.write("hero.aseprite", heroFile());
  runIn(folder, {"pack", "hero.aseprite", "-o", "old", "--format", "cocos"});
  const FilesByName files = unzipped(
      TestServer()
          .connect()
          .exchange(formRequestText(
              "/v1/sheets",
              {{"job",
                R"({"name": "s", "frames": "all", "sprites": [{"name": "old", "src": "old.plist"}]})"},
               {"old.plist", folder.read("old.plist")},
               {"old.png", folder.read("old.png")}}))
          .body);
  expectHeroFrames(files);
  expectHeroAnimations(files);
}

}  // namespace
}  // namespace offstage
