#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <nlohmann/json.hpp>

#include "renderer/support/base64.hpp"
#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/test_server.hpp"
#include "tests/end_to_end/harness/unzip.hpp"
#include "tests/renderer/image/apng_player.hpp"

namespace offstage {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;

// A red square crosses the picture at 8 pixels a second, while the blue behind it fades.
std::string crossing(const char* changes = "{}") {
  json document = json::parse(R"({"width": 12, "height": 2, "frames": {"count": 3, "fps": 2},
    "scene": {"children": [
      {"type": "rect", "width": 12, "height": 2, "fill": "#0000ff",
       "animate": {"opacity": {"keys": [[0.5, 1], [1, 0.25]]}}},
      {"type": "rect", "id": "square", "width": 2, "height": 2, "fill": "#ff0000",
       "animate": {"x": {"keys": [[0, 0], [1, 8]]}}}]}})");
  document.merge_patch(json::parse(changes));
  return document.dump();
}

testing::AssertionResult isCrossingFrame(const std::string& png, int index) {
  return testing::AssertionResult(pixelOf(png, 4 * index + 1, 0) == kRed &&
                                  pixelOf(png, 4 * index + 2, 0) != kRed);
}

TEST(FramesOverHttp, TheAnimationShowsEachFrameAsItIsRenderedAlone) {
  const TestServer server;
  const Response response = server.render(crossing());
  EXPECT_EQ(response.headers.at("Content-Type"), "image/png");
  const ApngPlayer player(response.body);
  ASSERT_EQ(player.frames.size(), 3);
  for (int i = 0; i < 3; ++i) {
    const std::string still = fmt::format(R"({{"frames": null, "time": {}}})", i / 2.0);
    const std::string alone = server.render(crossing(still.c_str())).body;
    EXPECT_TRUE(isCrossingFrame(alone, i));
    EXPECT_TRUE(player.frames[i].shown == readWithLibpng(alone)) << i;
    EXPECT_EQ(player.frames[i].delay, std::pair(1, 2));
  }
  EXPECT_THAT(server.render(crossing(R"({"frames": {"count": 1}})")).body,
              testing::Not(HasSubstr("acTL")));
}

TEST(FramesOverHttp, JsonHasEachFramesTimeStatsAndTrace) {
  const Response response = TestServer().render(
      crossing(R"({"time": 0.5, "frames": {"count": 2}})"), "?response=json&trace=true");
  const json frames = json::parse(response.body).at("frames");
  ASSERT_EQ(frames.size(), 2);
  EXPECT_EQ(json::parse(response.headers.at("Offstage-Stats")), frames[0].at("stats"));
  for (int i = 0; i < 2; ++i) {
    const json& frame = frames[i];
    EXPECT_EQ(frame.at("time"), 0.5 + i * 0.5);
    EXPECT_TRUE(isCrossingFrame(decodeBase64(frame.at("image").get<std::string>()).value(), i + 1));
    EXPECT_EQ(frame.at("trace").back().at("bounds").at(0), 4 + 4 * i);
    EXPECT_GT(frame.at("stats").at("ms").at("total"), frame.at("stats").at("ms").at("encode"));
  }
}

TEST(FramesOverHttp, AZipHasTheFramesAndTheirStats) {
  const Response response = TestServer().render(crossing(), "?response=zip");
  EXPECT_EQ(response.headers.at("Content-Type"), "application/zip");
  const auto files = unzipped(response.body);
  ASSERT_THAT(files, ElementsAre(Key("frame-0000.png"), Key("frame-0001.png"),
                                 Key("frame-0002.png"), Key("stats.json")));
  EXPECT_TRUE(isCrossingFrame(files.at("frame-0002.png"), 2));
  const json stats = json::parse(files.at("stats.json"));
  ASSERT_EQ(stats.size(), 3);
  EXPECT_EQ(stats[0], json::parse(response.headers.at("Offstage-Stats")));
}

TEST(FramesOverHttp, WhatOneImageCannotHoldComesAsSeparateFrames) {
  const TestServer server;
  const std::string jpeg = crossing(R"({"output": {"format": "jpeg"}})");
  EXPECT_TRUE(isProblem(server.render(jpeg), 422, "invalid_value", "/frames/count"));
  EXPECT_THAT(server.render(jpeg).body, HasSubstr("response=zip"));
  EXPECT_TRUE(unzipped(server.render(jpeg, "?response=zip").body).contains("frame-0002.jpg"));

  const std::string growing = crossing(R"({"width": "auto",
    "scene": {"width": 4, "height": 2, "animate": {"width": {"keys": [[0, 4], [1, 8]]}}}})");
  EXPECT_TRUE(isProblem(server.render(growing), 422, "invalid_value", "/width"));
  EXPECT_THAT(server.render(growing).body, HasSubstr("from 4x2 to 6x2"));
  const auto files = unzipped(server.render(growing, "?response=zip").body);
  EXPECT_EQ(readWithLibpng(files.at("frame-0002.png")).width, 8);
}

TEST(FramesOverHttp, AWarningIsGivenOnce) {
  const std::string document = crossing(R"({"draw": [{"type": "rect", "width": 1, "height": 1}]})");
  EXPECT_EQ(TestServer().render(document).headers.at("Offstage-Warnings"), "1");
}

TEST(FramesOverHttp, AnAnimatedWebpKeepsToMaxBytes) {
  TestServer server;
  const Response response = server.render(crossing(R"({"output": {"format": "webp"}})"));
  EXPECT_EQ(response.headers.at("Content-Type"), "image/webp");
  EXPECT_THAT(response.body, HasSubstr("ANMF"));
  const std::string tight = crossing(R"({"output": {"format": "webp", "maxBytes": 40}})");
  EXPECT_TRUE(isProblem(server.render(tight), 422, "limit_exceeded", "/output/maxBytes"));
}

class FramesInFiles : public testing::Test {
 protected:
  Outcome render(const std::string& document, std::vector<std::string> flags) const {
    folder.write("a.json", document);
    flags.insert(flags.begin(), {"render", "a.json"});
    return runOffstage(std::move(flags), {.folder = folder.path()});
  }

  TempFolder folder;
};

TEST_F(FramesInFiles, OneFileIsAnAnimationWithStatsForEachFrame) {
  const Outcome outcome = render(crossing(), {"-o", "a.png", "--stats", "-"});
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 3);
  EXPECT_EQ(ApngPlayer(folder.read("a.png")).frames.size(), 3);
}

TEST_F(FramesInFiles, MaxWorkBoundsAllOfThemUnlessTheTotalHasItsOwnLimit) {
  const auto errorsWith = [](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"render", "-", "-o", "/dev/null"});
    // A frame is between 30,000 and 100,000 units of work.
    return runOffstage(flags, {R"({"width": 100, "height": 100, "background": "red",
                                   "frames": {"count": 20, "fps": 1}})"})
        .err;
  };
  EXPECT_THAT(errorsWith({"--max-work=100000"}), HasSubstr("(--max-work)"));
  EXPECT_THAT(errorsWith({"--max-total-work=100000"}), HasSubstr("(--max-total-work)"));
  EXPECT_EQ(errorsWith({"--max-total-work=2000000", "--max-work=100000"}), "");
  EXPECT_THAT(errorsWith({"--max-total-work=2000000", "--max-work=1000"}),
              HasSubstr("(--max-work)"));
}

TEST_F(FramesInFiles, AFolderOrAPatternNumbersThem) {
  render(crossing(), {"-o", "out/"});
  EXPECT_THAT(folder.namesIn("out"), ElementsAre("a-0000.png", "a-0001.png", "a-0002.png"));
  EXPECT_TRUE(isCrossingFrame(folder.read("out/a-0001.png"), 1));
  render(crossing(), {"-o", "photos/%02d.jpg"});
  EXPECT_THAT(folder.namesIn("photos"), ElementsAre("00.jpg", "01.jpg", "02.jpg"));
}

TEST_F(FramesInFiles, AFailureInTheLastFrameLeavesTheOldFiles) {
  folder.write("out/a-0000.png", "old");
  const Outcome outcome = render(crossing(R"({"width": "auto",
    "scene": {"width": 4, "height": 2, "animate": {"width": {"keys": [[0, 4], [1, 400]]}}}})"),
                                 {"-o", "out", "--max-side", "300"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("(in frame 2)"));
  EXPECT_THAT(folder.namesIn("out"), ElementsAre("a-0000.png"));
  EXPECT_EQ(folder.read("out/a-0000.png"), "old");
}

TEST_F(FramesInFiles, AFrameNeverReplacesAnotherOutput) {
  folder.write("a-0001.json", kFlag);
  EXPECT_THAT(render(crossing(), {"a-0001.json", "-o", "out/"}).err, HasSubstr("two outputs"));
  EXPECT_TRUE(isCrossingFrame(folder.read("out/a-0001.png"), 1));
}

TEST_F(FramesInFiles, AnInterruptLeavesNoDrafts) {
  folder.write("out/a-0000.png", "old");
  const std::string document = folder.write("a.json", R"({"width": 1, "height": 1,
    "frames": {"count": 1000000, "fps": 30}})");
  Process process({"render", document, "-o", folder / "out", "--max-frames", "1000000",
                   "--max-work", "1000000000000"});
  waitUntil("a frame is written", [&] { return folder.namesIn("out").size() > 1; });
  ::kill(process.pid(), SIGTERM);
  EXPECT_EQ(process.wait().status, 128 + SIGTERM);
  EXPECT_THAT(folder.namesIn("out"), ElementsAre("a-0000.png"));
}

}  // namespace
}  // namespace offstage
