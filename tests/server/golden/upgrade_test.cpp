#include "server/golden/documents/upgrade.hpp"

#include <pugixml.hpp>

#include "renderer/image/input/decode.hpp"
#include "server/base/info.hpp"
#include "tests/server/golden/test_command.hpp"

namespace offstage {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::IsEmpty;

TEST(Releases, AreComparedAsNumbers) {
  const std::vector<std::string> rising{"0.9.9", "1.0.0", "1.0.1", "1.9", "1.10.0", "2", "10.0.0"};
  for (size_t i = 0; i < rising.size(); ++i) {
    for (size_t j = 0; j < rising.size(); ++j) {
      EXPECT_EQ(isEarlierRelease(rising[i], rising[j]), i < j) << rising[i] << " " << rising[j];
    }
  }
  EXPECT_FALSE(isEarlierRelease("1.1", "1.1.0"));
}

TEST(Releases, OneThatIsNotNumbersIsNeverEarlier) {
  for (const char* text : {"", ".", "1.", "1..0", "v1.0.0", "1.0.0-rc1", "-1", "0.99999999999"}) {
    EXPECT_FALSE(isEarlierRelease(text, "5.0.0")) << text;
  }
}

TEST(Releases, AnUpgradeNeedsTheSameInputsButNotTheSameMachine) {
  const Receipt golden{"d", {{"a.png", "1"}}, {{"Sans", "2"}}, "1.0.0", "cpu"};
  EXPECT_TRUE(isUpgrade(golden, {"d", golden.assets, golden.fonts, "1.1.0", "gpu"}));
  EXPECT_FALSE(isUpgrade(golden, {"e", golden.assets, golden.fonts, "1.1.0", "cpu"}));
  EXPECT_FALSE(isUpgrade(golden, {"d", {{"a.png", "9"}}, golden.fonts, "1.1.0", "cpu"}));
  EXPECT_FALSE(isUpgrade(golden, {"d", golden.assets, {}, "1.1.0", "cpu"}));
  EXPECT_FALSE(isUpgrade(golden, golden));
}

constexpr Rgba kNearlyRed{250, 0, 0, 255};
constexpr std::string_view kNoDrawCalls = R"("expect": {"stats": {"drawCalls": {"max": 0}}})";

struct Upgrade : TestCommand {
  void SetUp() override { writeGoldens(boxDocument("red")); }

  void writeGoldens(const std::string& document) {
    folder.write("a.test.json", document);
    ASSERT_EQ(run({"test", ".", "--update"}).status, 0);
  }

  // Leaves a golden as another release would have written it from the same inputs.
  void replaceGolden(const std::string& png, const std::string& release = "1.0.0",
                     const std::string& name = "a.golden.png") {
    Receipt receipt = readReceipt(folder.read(name)).value();
    receipt.release = release;
    folder.write(name, withReceipt(png, receipt));
  }

  std::string status(std::vector<std::string> flags = {}) {
    flags.emplace_back(".");
    return statuses(flags).at("a");
  }
  std::vector<std::string> notes() { return report["tests"][0]["notes"]; }
};

TEST_F(Upgrade, ASmallChangePassesWithANoteUntilTheGoldenIsRenewed) {
  replaceGolden(boxPng(kNearlyRed));
  const std::string old = folder.read("a.golden.png");
  EXPECT_EQ(status(), "passed");
  EXPECT_EQ(last.status, 0);
  EXPECT_THAT(notes(),
              ElementsAre("the picture matches only at --pixelmatch 0.1: 24 pixels changed, by up "
                          "to 5",
                          "allowed, as the golden is from release 1.0.0; --update renews it"));
  EXPECT_EQ(report["tests"][0]["frames"][0]["diff"]["match"], true);
  EXPECT_EQ(status({"--exact"}), "failed");
  EXPECT_EQ(folder.read("a.golden.png"), old);

  EXPECT_EQ(status({"--update"}), "updated");
  EXPECT_EQ(readReceipt(folder.read("a.golden.png")).value().release, productVersion());
  EXPECT_EQ(status({"--exact"}), "passed");
  EXPECT_THAT(notes(), IsEmpty());
}

TEST_F(Upgrade, ARightPictureGetsNoNoteAndKeepsItsBytes) {
  replaceGolden(boxPng(kRedFill));
  const std::string old = folder.read("a.golden.png");
  EXPECT_EQ(status(), "passed");
  EXPECT_THAT(notes(), IsEmpty());
  EXPECT_EQ(status({"--update"}), "passed");
  EXPECT_EQ(folder.read("a.golden.png"), old);
}

TEST_F(Upgrade, ALargeChangeOrAnotherSizeStillFails) {
  for (const std::string& png : {boxPng(kBlueFill), boxPng(kRedFill, {41, 20})}) {
    replaceGolden(png);
    EXPECT_EQ(status(), "failed");
    EXPECT_THAT(last.err, AllOf(HasSubstr("only the release changed"),
                                HasSubstr("more than --pixelmatch 0.1 allows")));
  }
}

TEST_F(Upgrade, OnlyAnEarlierReleaseIsExcused) {
  for (const std::string& release : {std::string(productVersion()), {"1000.0.0"}, {"nightly"}}) {
    replaceGolden(boxPng(kNearlyRed), release);
    EXPECT_EQ(status(), "failed") << release;
  }
  folder.write("a.golden.png", boxPng(kNearlyRed));
  EXPECT_EQ(status(), "failed");
}

TEST_F(Upgrade, AChangedDocumentOrAssetIsNotExcused) {
  replaceGolden(boxPng(kRedFill));
  folder.write("a.test.json", boxDocument("#fa0000"));
  EXPECT_EQ(status(), "failed");

  folder.write("box.png", boxPng(kRedFill));
  std::filesystem::remove(folder / "a.golden.png");
  writeGoldens(R"({"width": 40, "height": 20, "scene": {"type": "image", "src": "box.png"}})");
  replaceGolden(boxPng({252, 0, 0, 255}));
  EXPECT_EQ(status(), "passed");
  folder.write("box.png", boxPng(kNearlyRed));
  EXPECT_EQ(status(), "failed");
}

TEST_F(Upgrade, ATestsOwnTolerancesAreAddedToTheAllowance) {
  // The box is slightly off, and three pixels are wholly wrong.
  const StraightImage box = decodeImage(boxPng(kNearlyRed), {});
  replaceGolden(pngOf(imageOf(
      box.size(), [&](int x, int y) { return y == 0 && x < 3 ? kBlueFill : pixelAt(box, x, y); })));
  const auto statusWith = [&](std::string_view expect) {
    folder.write("a.test.json", boxDocument("red", fmt::format(R"("expect": {})", expect)));
    return status();
  };
  EXPECT_EQ(statusWith(R"({"maxPixels": 2})"), "failed");
  EXPECT_EQ(status({"--max-pixels", "3"}), "passed");
  EXPECT_EQ(statusWith(R"({"maxPixels": 3})"), "passed");
  EXPECT_EQ(statusWith(R"({"ignore": [[0, 0, 3, 1]], "pixelmatch": 0})"), "passed");
  EXPECT_THAT(notes(), Not(IsEmpty()));
  EXPECT_EQ(statusWith(R"({"ignore": [[0, 0, 3, 1]], "tolerance": 5})"), "passed");
  EXPECT_THAT(notes(), IsEmpty());
}

TEST_F(Upgrade, FaintPixelsMayChangeColourButNotBecomeOpaque) {
  writeGoldens(R"({"width": 8, "height": 8, "background": "#ff000002"})");
  const auto plain = [](Rgba color) {
    return pngOf(imageOf({8, 8}, [&](int, int) { return color; }));
  };
  replaceGolden(plain({0, 255, 0, 3}));
  EXPECT_EQ(status(), "passed");
  replaceGolden(plain(kRedFill));
  EXPECT_EQ(status(), "failed");
}

TEST_F(Upgrade, AMissedBudgetIsANoteUntilTheGoldenIsRenewed) {
  folder.write("a.test.json", boxDocument("red", kNoDrawCalls));
  EXPECT_EQ(status(), "failed");
  replaceGolden(boxPng(kRedFill));
  EXPECT_EQ(status(), "passed");
  EXPECT_THAT(notes(),
              ElementsAre("drawCalls is 1; the budget is at most 0",
                          HasSubstr("--update renews it, and then a missed budget fails")));
  EXPECT_EQ(status({"--exact"}), "failed");

  // The update fails as the next run will.
  EXPECT_EQ(status({"--update"}), "failed");
  EXPECT_THAT(notes(), ElementsAre("wrote a.golden.png"));
  EXPECT_EQ(status(), "failed");
}

TEST_F(Upgrade, AnAnimationSaysEachThingOnceAndRenewsTheFramesThatNeedIt) {
  const std::string frames = R"("frames": {"count": 4})";
  writeGoldens(boxDocument("red", frames));
  for (const int frame : {0, 1, 2, 3}) {
    replaceGolden(boxPng(frame % 2 == 1 ? kNearlyRed : kRedFill), "1.0.0",
                  fmt::format("a.golden-{:04}.png", frame));
  }
  folder.write("a.test.json", boxDocument("red", fmt::format("{}, {}", frames, kNoDrawCalls)));
  EXPECT_EQ(status(), "passed");
  EXPECT_THAT(notes(), ElementsAre(HasSubstr("2 frames match only at --pixelmatch 0.1"),
                                   "frame 0 and 3 more: drawCalls is 1; the budget is at most 0",
                                   HasSubstr("release 1.0.0")));

  folder.write("a.test.json", boxDocument("red", frames));
  replaceGolden(boxPng(kBlueFill), "1.0.0", "a.golden-0002.png");
  EXPECT_EQ(status(), "failed");
  EXPECT_EQ(report["tests"][0]["problems"].size(), 1);
  EXPECT_EQ(status({"--update"}), "updated");
  EXPECT_THAT(notes(), ElementsAre("wrote a.golden-0001.png and 2 more frames"));
  EXPECT_EQ(status({"--exact"}), "passed");
}

TEST_F(Upgrade, SameAsIsExcusedOnlyByAGoldenOfItsOwnDocument) {
  replaceGolden(boxPng(kNearlyRed));
  const std::string sameAs = R"("expect": {"sameAs": "a.golden.png"})";
  folder.write("same.test.json", boxDocument("red", sameAs));
  folder.write("other.test.json", boxDocument("#f00", sameAs));
  folder.write("differs.test.json",
               boxDocument("red", R"("expect": {"differsFrom": "a.golden.png"})"));
  EXPECT_EQ(
      statuses(),
      (Statuses{{"a", "passed"}, {"same", "passed"}, {"other", "failed"}, {"differs", "passed"}}));
  EXPECT_THAT(last.err, HasSubstr("--update of its own test renews it"));
}

TEST_F(Upgrade, EveryReportHasTheNote) {
  replaceGolden(boxPng(kNearlyRed));
  const Outcome outcome = run({"test", ".", "--report", "out", "--junit", "out/junit.xml"});
  const auto hasNote = HasSubstr("--update renews it");
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("passed   a\n"), hasNote));
  EXPECT_THAT(folder.read("out/index.html"),
              AllOf(hasNote, HasSubstr(R"("diff":"data:image/png)")));
  report = nlohmann::json::parse(folder.read("out/report.json"));
  EXPECT_EQ(report["version"], 1);
  EXPECT_THAT(notes(), testing::Contains(hasNote));
  pugi::xml_document xml;
  ASSERT_TRUE(xml.load_string(folder.read("out/junit.xml").c_str()));
  EXPECT_FALSE(xml.select_node("//failure"));
  EXPECT_THAT(pugi::xpath_query("//testcase/system-out").evaluate_string(xml), hasNote);
}

}  // namespace
}  // namespace offstage
