#include <fmt/core.h>

#include "tests/server/sheets/sheet_files.hpp"

namespace offstage {
namespace {

constexpr const char* kExampleAssets = OFFSTAGE_SOURCE_DIR "/examples/assets";

FilesByName robotSheet(const std::string& turntable, const std::string& options = "") {
  const TempFolder folder;
  folder.write(
      "job.json",
      fmt::format(R"({{{} "sprites": [{{"name": "r", "src": "robot.glb", "turntable": {}}}]}})",
                  options, turntable));
  const Outcome outcome =
      runIn(folder, {"sheet", "job.json", "-o", "out/s", "--assets", kExampleAssets});
  EXPECT_EQ(outcome.err, "");
  return filesIn(folder, "out");
}

// The same atlas, over the normal page.
FilesByName normalsOf(FilesByName files) {
  files["s.png"] = files.at("s.normal.png");
  return files;
}

TEST(Turntable, PlaysAClipFromEachAngleUnderOneFraming) {
  const FilesByName files =
      robotSheet(R"({"angles": 4, "size": 48, "animation": "Walk", "frames": 3,
      "projection": "orthographic", "environment": "studio"})",
                 R"("maps": ["normal"],)");
  const json atlas = json::parse(files.at("s.json"));
  EXPECT_EQ(atlas["animations"].size(), 4);
  EXPECT_EQ(atlas["animations"]["r_270"], json({"r_270_0000", "r_270_0001", "r_270_0002"}));
  EXPECT_EQ(atlas["meta"]["normalMap"], "s.normal.png");

  // A document that loops the clip at its own speed, while the model turns in steps.
  const double fps = atlas["meta"]["fps"]["r_0"];
  const TempFolder folder;
  json document = json::parse(R"({"width": 48, "height": 48, "environment": "studio",
      "camera": {"azimuth": 0, "elevation": 20, "projection": "orthographic"},
      "scene": {"type": "mesh", "src": "robot.glb", "animation": "Walk"}})");
  document["frames"] = {{"count", 12}, {"fps", fps}};
  document["scene"]["animate"]["transform3d.rotation.1"] = {
      {"keys", {{0, 0}, {3 / fps, 90}, {6 / fps, 180}, {9 / fps, 270}}}, {"ease", "step"}};
  folder.write("color.json", document.dump());
  document["view"] = "normals";
  folder.write("normals.json", document.dump());
  for (const std::string view : {"color", "normals"}) {
    ASSERT_EQ(
        runIn(folder, {"render", view + ".json", "-o", view + "%d.png", "--assets", kExampleAssets})
            .err,
        "");
  }
  for (const int index : {1, 5, 7, 11}) {
    const std::string name = fmt::format("r_{}_000{}", index / 3 * 90, index % 3);
    const StraightImage color = frameIn(files, "s.json", name);
    EXPECT_EQ(color, decodeImage(folder.read(fmt::format("color{}.png", index)), {})) << name;
    const StraightImage normals = frameIn(normalsOf(files), "s.json", name);
    const StraightImage drawn = decodeImage(folder.read(fmt::format("normals{}.png", index)), {});
    ASSERT_GT(coveredArea(color), 100);
    for (int at = 0; at < 48 * 48; ++at) {
      const Rgba normal = pixelAt(normals, at % 48, at / 48);
      const Rgba mean = pixelAt(drawn, at % 48, at / 48);
      ASSERT_EQ(normal.a, pixelAt(color, at % 48, at / 48).a) << name;
      if (normal.a < 255) continue;
      const double x = mean.r - 127.5;
      const double y = mean.g - 127.5;
      const double z = mean.b - 127.5;
      const double stretch = 127.5 / std::hypot(x, y, z);
      ASSERT_LE(std::hypot(normal.r - 127.5 - stretch * x, normal.g - 127.5 - stretch * y,
                           normal.b - 127.5 - stretch * z),
                1.01)
          << name;
    }
  }
}

TEST(Turntable, AClipThatPlaysOnceEndsOnItsLastPose) {
  const auto wave = [](const char* more) {
    return robotSheet(fmt::format(
        R"({{"angles": 1, "size": 32, "frames": 4, "animation": {{"name": "Wave", "repeat": "none", {}}}}})",
        more));
  };
  const FilesByName forwards = wave(R"("speed": 1)");
  const FilesByName backwards = wave(R"("speed": -2)");
  EXPECT_EQ(frameIn(forwards, "s.json", "r_0_0003"), frameIn(backwards, "s.json", "r_0_0000"));
  EXPECT_EQ(frameIn(forwards, "s.json", "r_0_0001"), frameIn(backwards, "s.json", "r_0_0002"));
  EXPECT_NE(frameIn(forwards, "s.json", "r_0_0001"), frameIn(forwards, "s.json", "r_0_0000"));
  const json meta = json::parse(backwards.at("s.json"))["meta"];
  EXPECT_EQ(meta["plays"]["r_0"], 1);
  EXPECT_NEAR(meta["fps"]["r_0"],
              2 * json::parse(forwards.at("s.json"))["meta"]["fps"]["r_0"].get<double>(), 1e-5);
}

TEST(Turntable, RefusalsPointIntoTheJob) {
  const TempFolder folder;
  for (const auto& [turntable, cause] : FilesByName{
           {R"({"frames": 4})", "counts the frames of an"},
           {R"({"animation": "Run"})", "Walk"},
           {R"({"animation": 9})", "at /sprites/0/turntable/animation:"},
           {R"({"environment": {"src": "none.hdr"}})", "at /sprites/0/turntable/environment/src:"},
           {R"({"environment": {"animate": {"rotation": {"keys": [[0, 0], [1, 9]]}}}})",
            "stays still"},
           {R"({"animation": 0, "frames": 200})", "8 angles of 200 frames"},
           {R"({"environment": "sky"})", "/sprites/0/turntable/environment"}}) {
    folder.write("job.json", R"({"sprites": [{"name": "r", "src": "robot.glb", "turntable": )" +
                                 turntable + "}]}");
    const Outcome outcome =
        runIn(folder, {"sheet", "job.json", "-o", "s", "--assets", kExampleAssets});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace offstage
