#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/test_server.hpp"

namespace offstage {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::StartsWith;

class CommandLine : public testing::Test {
 protected:
  CommandLine() { folder.write("flag.json", kFlag); }

  Outcome run(std::vector<std::string> arguments, std::string_view input = {}) const {
    return runOffstage(std::move(arguments),
                       {.input = std::string(input), .folder = folder.path()});
  }

  static testing::AssertionResult failsWithOneLine(const Outcome& outcome, int status,
                                                   std::string_view text) {
    return testing::AssertionResult(outcome.status == status && outcome.out.empty() &&
                                    std::ranges::count(outcome.err, '\n') == 1 &&
                                    outcome.err.find(text) != std::string::npos)
           << "status " << outcome.status << ": " << outcome.err;
  }

  TempFolder folder;
};

TEST_F(CommandLine, RendersWhatTheServerDoes) {
  const Outcome outcome = run({"render", "flag.json", "-o", "flag.png", "--stats", "stats.json"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out + outcome.err, "");
  EXPECT_TRUE(isFlag(folder.read("flag.png")));
  EXPECT_EQ(folder.read("flag.png"), TestServer().render(kFlag).body);
  EXPECT_EQ(json::parse(folder.read("stats.json")).at("nodes"), 1);
}

TEST_F(CommandLine, WorksInAPipeline) {
  EXPECT_TRUE(isFlag(run({"render", "-", "-o", "-"}, kFlag).out));
  EXPECT_TRUE(isFlag(run({"render", "-", "-o", "/dev/stdout"}, kFlag).out));
  const Outcome statsOnly = run({"render", "flag.json", "-o", "/dev/null", "--stats", "-"});
  EXPECT_EQ(json::parse(statsOnly.out).at("nodes"), 1);
}

TEST_F(CommandLine, TheExtensionSetsTheFormat) {
  EXPECT_EQ(run({"render", "flag.json", "-o", "flag.JPG"}).status, 0);
  EXPECT_THAT(folder.read("flag.JPG"), StartsWith("\xFF\xD8\xFF"));
  folder.write("photo.json", R"({"width": 1, "height": 1, "output": {"format": "jpeg"}})");
  EXPECT_TRUE(failsWithOneLine(run({"render", "photo.json", "-o", "a.png"}), 2, "/output/format"));
  EXPECT_TRUE(failsWithOneLine(run({"render", "flag.json", "-o", "a.bmp"}), 2, ".png"));
}

TEST_F(CommandLine, ABadDocumentSparesItsOldPictureAndTheOtherDocuments) {
  folder.write("bad.json", R"({"width": 1, "height": 1, "scen": {}})");
  folder.write("out/bad.png", "old");
  EXPECT_TRUE(failsWithOneLine(run({"render", "bad.json", "flag.json", "-o", "out"}), 2,
                               "bad.json: error unknown_key at /scen: "));
  EXPECT_EQ(folder.read("out/bad.png"), "old");
  EXPECT_TRUE(isFlag(folder.read("out/flag.png")));
}

TEST_F(CommandLine, NothingIsWrittenTwiceOrOverADocument) {
  folder.write("other/flag.json", kFlag);
  EXPECT_TRUE(failsWithOneLine(run({"render", "flag.json", "other/flag.json", "-o", "out/"}), 2,
                               "would both write"));
  EXPECT_FALSE(folder.has("out"));
  EXPECT_TRUE(failsWithOneLine(run({"render", "flag.json", "-o", "-", "--stats", "-"}), 2, "both"));
  EXPECT_TRUE(
      failsWithOneLine(run({"render", "flag.json", "-o", "a.png", "--stats", "./flag.json"}), 2,
                       "replace the document"));
  EXPECT_EQ(folder.read("flag.json"), kFlag);
}

TEST_F(CommandLine, WarningsGoToStandardError) {
  const Outcome outcome = run({"render", "-", "-o", "a.png"}, unpaintedRect(false));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("warning nothing_to_draw at /draw/0"));
  EXPECT_TRUE(failsWithOneLine(run({"render", "-", "-o", "b.png"}, unpaintedRect(true)), 2,
                               "strict_warning at /draw/0"));
  EXPECT_FALSE(folder.has("b.png"));
}

TEST_F(CommandLine, AssetsLieBesideTheDocumentUnlessAFolderIsGiven) {
  folder.write("cards/card.json", showing("dot.png"));
  folder.write("cards/dot.png", pngOfOnePixel(kRed));
  folder.write("dot.png", pngOfOnePixel(kBlue));
  EXPECT_EQ(pixelOf(run({"render", "cards/card.json", "-o", "-"}).out, 0, 0), kRed);
  EXPECT_EQ(pixelOf(run({"render", "cards/card.json", "-o-", "--assets", "."}).out, 0, 0), kBlue);
  EXPECT_EQ(pixelOf(run({"render", "-", "-o", "-"}, showing("dot.png")).out, 0, 0), kBlue);
  folder.write("cards/card.json", showing("../dot.png"));
  EXPECT_TRUE(failsWithOneLine(run({"render", "cards/card.json", "-o-"}), 2, "asset_forbidden"));
}

TEST_F(CommandLine, BadUsageExitsWithTwo) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"paint"}, "paint"},
      {{"render", "flag.json"}, "--output"},
      {{"render", "no\nsuch.json", "-o-"}, "No such file"},
      {{"render", ".", "-o-"}, "Is a directory"},
      {{"render", "flag.json", "-o-", "--max-side", "7"}, "limit_exceeded"},
      {{"render", "flag.json", "-o-", "--max-body", "10"}, "--max-body"},
      {{"render", "flag.json", "-o-", "--assets", "nowhere"}, "nowhere"},
      {{"info", "--device", "tpu"}, "cpu, gpu"},
      {{"info", "--max-nodes", "1k"}, "whole number"},
      {{"serve", "--workers", "0"}, "from 1"},
      {{"serve", "--timeout", "nan"}, "seconds"},
      {{"serve", "--listen", "8080"}, "HOST:PORT"},
  };
  for (const auto& [arguments, text] : cases)
    EXPECT_TRUE(failsWithOneLine(run(arguments), 2, text));
}

TEST_F(CommandLine, MachineFaultsExitWithThree) {
  EXPECT_TRUE(failsWithOneLine(run({"render", "flag.json", "-o", "/dev/full"}), 3, "No space"));
  EXPECT_TRUE(failsWithOneLine(run({"info", "--device", "gpu:99"}), 3, "device_unavailable"));
}

TEST_F(CommandLine, DescribesItself) {
  const json info = json::parse(run({"info"}).out);
  EXPECT_THAT(info.at("device").at("renderer").get<std::string>(), HasSubstr("llvmpipe"));
  EXPECT_EQ(run({"--version"}).out, "offstage " + info.at("version").get<std::string>() + "\n");
  EXPECT_THAT(run({"--help"}).out, HasSubstr("serve"));
  const Outcome help = run({"serve", "--help"});
  EXPECT_EQ(help.status, 0);
  EXPECT_THAT(help.out, HasSubstr("OFFSTAGE_LISTEN"));
}

TEST_F(CommandLine, TheServersVariablesLeaveOtherCommandsAlone) {
  EXPECT_EQ(runOffstage({"info"}, {.environment = {"OFFSTAGE_WORKERS=many"}}).status, 0);
}

}  // namespace
}  // namespace offstage
