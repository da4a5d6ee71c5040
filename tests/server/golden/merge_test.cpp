#include "renderer/image/codecs/png_chunks.hpp"
#include "renderer/support/base64.hpp"
#include "server/golden/merge/read_report.hpp"
#include "tests/server/golden/test_command.hpp"

namespace offstage {
namespace {

struct Merging : TestCommand {
  Merging() {
    for (const std::string name : {"a", "b", "c", "d", "e"}) {
      folder.write("old/" + name + ".png", boxPng(kRedFill));
      folder.write("new/" + name + ".png", boxPng(kRedFill));
    }
  }

  void runShard(const std::string& shard, const std::string& into) const {
    run({"test", "--expected", "old", "--actual", "new", "--shard", shard, "--report", into});
  }

  std::vector<std::string> problemsOf(std::vector<std::string> sources) {
    sources.insert(sources.begin(), {"report", "--json", "-o", "all", "--junit", "all.xml"});
    last = run(sources);
    report = nlohmann::json::parse(last.out);
    return report["problems"];
  }

  nlohmann::json pageOf(const std::string& name) const {
    nlohmann::json page = nlohmann::json::parse(reportInPage(folder.read(name + "/index.html")));
    page.erase("seconds");
    for (auto& test : page["tests"]) test.erase("seconds");
    return page;
  }
};

using testing::ElementsAre;

TEST_F(Merging, ShardsMakeTheReportOfOneRunWithItsPictures) {
  folder.write("new/b.png", boxPng(kBlueFill));
  folder.write("new/f.png", boxPng(kBlueFill));
  folder.write("old/g.png", boxPng(kBlueFill));
  folder.write("old/h.expect.json", "{}");
  for (const std::string number : {"1", "2", "3"}) runShard(number + "/3", number);
  runShard("1/1", "whole");
  EXPECT_THAT(problemsOf({"3", "1", "2"}), ElementsAre());
  EXPECT_EQ(last.status, 1);
  EXPECT_EQ(pageOf("all"), pageOf("whole"));
  EXPECT_EQ(pageOf("all")["tests"][1]["frames"][0]["pictures"].size(), 3);
}

TEST_F(Merging, APageHoldsAPlainPngAsItIsAndNoPictureThatIsNotBase64) {
  const std::string plain = withPngText(boxPng(kBlueFill), "Title", "b");
  std::string withGamma = plain.substr(0, 33);  // The signature and the header.
  appendPngChunk(withGamma, "gAMA", bigEndian32(100'000));
  withGamma += plain.substr(33);
  folder.write("new/b.png", plain);
  folder.write("new/c.png", withGamma);
  runShard("1/1", "whole");
  const auto picturesIn = [&](const std::string& name, int test) {
    return pageOf(name)["tests"][test]["frames"][0]["pictures"];
  };
  const std::string start = "data:image/png;base64,";
  EXPECT_EQ(picturesIn("whole", 1)["actual"], start + encodeBase64(plain));
  EXPECT_NE(picturesIn("whole", 2).at("actual"), start + encodeBase64(withGamma));

  std::string page = folder.read("whole/index.html");
  page.insert(page.find(encodeBase64(plain)), R"(\"\u003c/script>)");
  folder.write("whole/index.html", page);
  problemsOf({"whole"});
  EXPECT_EQ(picturesIn("all", 1).size(), 2);
}

TEST_F(Merging, NoticesAMissingRepeatedOrForeignShard) {
  for (const std::string number : {"1", "2", "3"}) runShard(number + "/3", number);
  EXPECT_THAT(problemsOf({"1", "2", "3"}), ElementsAre());
  EXPECT_EQ(last.status, 0);
  EXPECT_THAT(problemsOf({"1", "3"}), ElementsAre("shard 2/3 is missing"));
  EXPECT_EQ(last.status, 1);
  EXPECT_THAT(folder.read("all.xml"), HasSubstr(R"(<error message="shard 2/3 is missing")"));
  EXPECT_THAT(problemsOf({"2"}), ElementsAre("shards 1/3, 3/3 are missing"));
  EXPECT_THAT(problemsOf({"1", "2", "3", "./2"}),
              ElementsAre("shard 2/3 is repeated, in 2 and in ./2"));
  EXPECT_EQ(report["tests"].size(), 5);

  runShard("3/4", "of4");
  EXPECT_THAT(problemsOf({"of4", "1", "2"}),
              ElementsAre("shard 3/3 is missing",
                          HasSubstr("of4 is from another run, with 4 shards, not 3")));
  folder.write("new/z.png", boxPng(kRedFill));
  runShard("3/3", "later");
  EXPECT_THAT(problemsOf({"1", "2", "later"}),
              ElementsAre("shard 3/3 is missing",
                          HasSubstr("later is from another run, with other tests")));
  runShard("1/1", "whole");
  EXPECT_THAT(problemsOf({"whole", "whole"}), ElementsAre(HasSubstr("6 repeated tests")));
  runShard("1/18446744073709551615", "tiny");
  EXPECT_THAT(problemsOf({"tiny"}), ElementsAre(HasSubstr("and 18446744073709551604 more")));
}

TEST_F(Merging, AShardOfOtherDocumentsIsForeign) {
  const auto runDocuments = [&](const std::string& number) {
    run({"test", "docs", "--update", "--shard", number + "/2", "--report", number});
  };
  folder.write("docs/a.test.json", boxDocument("red"));
  folder.write("docs/b.test.json", boxDocument("red"));
  runDocuments("1");
  runDocuments("2");
  EXPECT_THAT(problemsOf({"1", "2"}), ElementsAre());
  folder.write("docs/a.test.json", boxDocument("blue"));
  runDocuments("2");
  EXPECT_THAT(problemsOf({"1", "2"}), testing::Contains(HasSubstr("from another run")));
}

TEST_F(Merging, EachSuiteKeepsTheCommandThatAcceptsItsTests) {
  folder.write("art/logo.png", boxPng(kRedFill));
  for (const std::string name : {"-docs/button", "-docs/button-hover"}) {
    folder.write(name + ".test.json",
                 R"({"width": 9, "height": 9, "scene": {"type": "image", "src": "logo.png"}})");
  }
  folder.write("new/b.png", boxPng(kBlueFill));
  runShard("1/1", "images");
  run({"test", "--assets", "art", "--no-reuse", "--filter", "butt", "--report", "docs", "--",
       "-docs"});
  EXPECT_THAT(problemsOf({"images", "docs"}), ElementsAre());
  const nlohmann::json merged = report;
  ASSERT_EQ(merged["failed"], 3);
  for (const auto& test : merged["tests"]) {
    if (test["status"] == "passed") continue;
    EXPECT_EQ(statuses(acceptingArguments(merged, test)), (Statuses{{test["name"], "updated"}}));
  }
}

TEST_F(Merging, ReadsAReportOfTheFirstRelease) {
  folder.write("first/report.json", R"({"version":1,"release":"1.0.0","passed":0,"updated":0,
    "failed":1,"broken":0,"seconds":0.5,"unusedGoldens":["x.golden.png"],"tests":[{"name":"card",
    "status":"failed","seconds":0.1,"problems":[{"message":"it differs","details":["here"]}],
    "notes":[],"frames":[{"golden":"card.golden.png","diff":null,"stats":{"nodes":3}}]}]})");
  runShard("1/1", "images");
  EXPECT_THAT(problemsOf({"images", "first/report.json"}), ElementsAre());
  EXPECT_THAT(last.err, HasSubstr("FAILED   card\n         it differs\n           here\n"));
  EXPECT_THAT(last.err, HasSubstr("5 passed, 1 failed; 1 unused golden"));
  EXPECT_EQ(kinds().at("card"), "other");
}

TEST_F(Merging, RefusesWhatIsNoReportAndNeverReplacesOne) {
  runShard("1/1", "good");
  const std::string good = folder.read("good/report.json");
  const auto changed = [&](std::string_view from, std::string_view to) {
    return std::string(good).replace(good.find(from), from.size(), to);
  };
  for (const std::string& bad :
       {good.substr(0, 200), std::string("[]"), std::string(100'000, '['),
        changed(R"("version":1)", R"("version":2)"), changed(R"(:"passed")", R"(:"failed")"),
        changed(R"("accept":null)", R"("accept":1)"),
        changed(R"("shard":null)", R"("shard":{"number":3,"count":2})")}) {
    folder.write("bad/report.json", bad);
    const Outcome outcome = run({"report", "good", "bad", "-o", "all"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("bad/report.json: error invalid_value"));
  }
  EXPECT_EQ(run({"report", "good", "old", "-o", "all"}).status, 2);
  folder.write("shards/1/report.json", good);
  EXPECT_THAT(run({"report", "shards", "-o", "all"}).err, HasSubstr("name each, as in shards/*"));
  EXPECT_EQ(run({"report", "good", "-o", "./good/"}).status, 2);
  EXPECT_FALSE(folder.has("all"));
  EXPECT_EQ(folder.read("good/report.json"), good);
}

}  // namespace
}  // namespace offstage
