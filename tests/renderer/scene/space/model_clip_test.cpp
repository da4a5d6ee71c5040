#include "renderer/engine.hpp"
#include "tests/error_of.hpp"
#include "tests/renderer/scene/space/space_documents.hpp"
#include "tests/source_files.hpp"

namespace offstage {
namespace {

Files robotFiles() { return {{"robot.glb", sourceFile("examples/assets/robot.glb")}}; }

std::string robot(const std::string& members) {
  return R"({"type":"mesh","src":"robot.glb",)" + members + "}";
}

RenderedFrame robotAt(double time, const std::string& members, const std::string& camera = "") {
  return render(spaceDocument(fmt::format(R"("time":{},{})", time, camera), {robot(members)}),
                robotFiles());
}

bool areSame(const RenderedFrame& a, const RenderedFrame& b) {
  return differenceOf(a.image, b.image).largest == 0;
}

TEST(ModelClips, FollowTheDocumentsTimeByNameNumberSpeedAndRepeat) {
  const RenderedFrame walking = robotAt(0.25, R"("animation":"Walk")");
  EXPECT_THAT(walking.warnings, ElementsAre());
  const std::pair<double, const char*> same[] = {{0.25, "0"},
                                                 {0.25, R"("0")"},
                                                 {3.25, R"({"name":"Walk"})"},
                                                 {0.125, R"({"speed":2})"},
                                                 {0.75, R"({"speed":-1})"},
                                                 {1.75, R"({"repeat":"pingpong"})"}};
  for (const auto& [time, animation] : same) {
    EXPECT_TRUE(areSame(robotAt(time, fmt::format(R"("animation":{})", animation)), walking))
        << animation;
  }
  EXPECT_FALSE(areSame(robotAt(0.5, R"("animation":"Walk")"), walking));
  EXPECT_FALSE(areSame(robotAt(0.25, R"("animation":"Wave")"), walking));
  EXPECT_FALSE(areSame(robotAt(1.25, R"("animation":{"repeat":"none"})"), walking));
}

TEST(ModelClips, KeysSwitchBetweenClipsAndChangeTheirSpeed) {
  const std::string camera = R"("camera":{"position":[1,1,4],"target":[0,1,0],"near":1,"far":9},)";
  const auto expectSame = [&](const std::string& keyed, const std::string& plain) {
    EXPECT_TRUE(areSame(robotAt(0.5, keyed, camera), robotAt(0.5, plain, camera))) << keyed;
  };
  expectSame(R"("animate":{"animation":{"keys":[[0,0],[1,2]]}})", R"("animation":0)");
  expectSame(R"("animation":{"name":0},"animate":{"animation.name":{"keys":[[0,0],[1,2]]}})",
             R"("animation":0)");
  expectSame(R"("animation":{"speed":1},"animate":{"animation.speed":{"keys":[[0,0],[1,1]]}})",
             R"("animation":{"speed":0.5})");
  expectSame(R"("animate":{"hide":{"keys":[[0,[]],[0.4,["Eyes"]]]}})", R"("hide":["Eyes"])");
}

TEST(ModelClips, OneFramingHoldsEveryTime) {
  // Its feet stand still while it waves, so they show any movement of the camera.
  const auto frameAt = [](double time) {
    return robotAt(time, R"("animation":"Wave")", R"("camera":{"azimuth":0,"margin":0.02},)");
  };
  const RenderedFrame first = frameAt(0);
  for (const double time : {0.13, 0.3, 0.41, 0.77}) {
    const RenderedFrame frame = frameAt(time);
    const Difference difference = differenceOf(frame.image, first.image);
    EXPECT_GT(difference.largest, 100);
    EXPECT_LT(difference.bounds.bottom, 70);
    const auto [left, top, right, bottom] = edgesOf(frame);
    EXPECT_THAT((std::array{top, 100 - bottom}),
                testing::Each(testing::AllOf(testing::Ge(1), testing::Le(4))));
  }
}

TEST(ModelClips, HideLeavesOutANodeWithAllUnderIt) {
  const auto drawCalls = [](const std::string& names) {
    return robotAt(0, R"("hide":)" + names).stats.drawCalls;
  };
  const auto whole = drawCalls("[]");
  EXPECT_EQ(drawCalls(R"(["Eyes"])"), whole - 1);
  EXPECT_EQ(drawCalls(R"(["Backpack",null,"Eyes"])"), whole - 3);
  EXPECT_EQ(drawCalls(R"(["Chest"])"), whole - 3);
  // What is hidden is not framed.
  for (const char* more : {"", R"(,"animation":"Idle")"}) {
    const auto [left, top, right, bottom] =
        edgesOf(robotAt(0, std::string(R"("hide":["Body","Eyes"])") + more));
    EXPECT_GT(std::max(right - left, bottom - top), 80);
  }
  EXPECT_EQ(coveredArea(robotAt(0, R"("hide":["Body","Hips"],"animation":0)").image), 0);
}

TEST(ModelClips, TheGroundShadowFollowsThePose) {
  const std::string unseen =
      R"("animation":"Walk","fill":"transparent","shadow":{"blur":2,"color":"black"})";
  const StraightImage left = robotAt(0.25, unseen).image;
  EXPECT_GT(differenceOf(left, robotAt(0.75, unseen).image).largest, 30);
  EXPECT_EQ(differenceOf(left, robotAt(1.25, unseen).image).largest, 0);
}

TEST(ModelClips, AWrongNameListsTheRightOnes) {
  const char* const cases[][3] = {
      {R"("animation":"walk")", "/animation",
       R"(no clip "walk" (did you mean "Walk"?); its clips are 0 "Walk", 1 "Wave", 2 "Idle")"},
      {R"("animation":{"name":3})", "/animation", R"(it has no clip 3; its clips)"},
      {R"("animation":true)", "/animation", "{name, speed, repeat}"},
      {R"("animation":1.5)", "/animation", "1.5"},
      {R"("hide":["Eyes","Backpak"])", "/hide",
       R"((did you mean "Backpack"?); its nodes are "Eyes", "Backpack", "Body", "Hips")"}};
  for (const auto& [members, pointer, detail] : cases) {
    const Error error = refusalOf(spaceDocument("", {robot(members)}), robotFiles());
    EXPECT_EQ(error.pointer, std::string("/scene/children/0") + pointer);
    EXPECT_THAT(error.detail, HasSubstr(detail));
  }
  EXPECT_THAT(refusalOf(spaceDocument("", {square(5, R"("animation":0)")})).detail,
              HasSubstr("positions"));
}

TEST(ModelClips, FramesAreTheStillsAndTheirPosesAreBounded) {
  const RenderedFrame still = robotAt(0.5, R"("animation":0)");
  forgetRenderer();
  Engine engine({}, Limits{.maxTextureBytes = 4 << 20});
  Files files = robotFiles();
  EXPECT_EQ(engine.clipDuration("robot.glb", "Idle", files), 3);
  const protocol::DocumentSource source(
      spaceDocument(R"("frames":{"count":20,"fps":2},)", {robot(R"("animation":0)")}), {},
      Limits());
  std::vector<bool> matches;
  engine.renderFrames(source, files, {}, [&](double, const RenderedFrame& frame) {
    matches.push_back(areSame(frame, still));
    return true;
  });
  ASSERT_EQ(matches.size(), 20);
  for (size_t i = 0; i < matches.size(); ++i) EXPECT_EQ(matches[i], i % 2 == 1) << i;

  const auto crowd = [](int speeds) {
    std::string nodes;
    for (int i = 0; i < 20; ++i) {
      nodes += (i > 0 ? "," : "") + robot(fmt::format(R"("animation":{{"speed":{}}})", i % speeds));
    }
    return spaceDocument(R"("time":0.01,)", {nodes});
  };
  EXPECT_NO_THROW(engine.render(crowd(2), files));
  EXPECT_THAT(errorOf([&] { engine.render(crowd(20), files); }).detail,
              HasSubstr("the poses of one frame"));
}

}  // namespace
}  // namespace offstage
