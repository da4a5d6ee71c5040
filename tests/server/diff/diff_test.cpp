#include <nlohmann/json.hpp>

#include "renderer/image/input/decode.hpp"
#include "tests/end_to_end/harness/form.hpp"
#include "tests/end_to_end/harness/test_server.hpp"
#include "tests/server/box_fixtures.hpp"

namespace offstage {
namespace {

struct DiffCommand : InFolder {
  DiffCommand() {
    folder.write("red.png", boxPng(kRedFill));
    folder.write("dim.png", boxPng({252, 0, 0, 255}));
    folder.write("blue.json", "\xef\xbb\xbf\r\n" + boxDocument("blue"));
  }

  int statusWith(std::vector<std::string> flags) const {
    flags.insert(flags.begin(), "diff");
    flags.insert(flags.end(), {"red.png", "dim.png"});
    return run(flags).status;
  }
};

TEST_F(DiffCommand, NamesTheDrawableThatChanged) {
  const Outcome outcome = run({"diff", "red.png", "blue.json", "--json", "-o", "out/diff.png"});
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_EQ(nlohmann::json::parse(outcome.out), nlohmann::json::parse(R"({
    "match": false, "differentPixels": 24, "maxDelta": 255, "causes": [], "regionCount": 1,
    "expected": {"width": 40, "height": 20}, "actual": {"width": 40, "height": 20},
    "regions": [{"x": 10, "y": 5, "width": 6, "height": 4, "pixels": 24, "ids": ["box"]}]})"));
  EXPECT_EQ(folder.read("out/diff.png"), boxPng(kRedFill));
  EXPECT_EQ(run({"diff", "red.png", "blue.json"}).out,
            "24 pixels differ (3%) by up to 255, in 1 region\n  6x4 at 10,5: box\n");
}

TEST_F(DiffCommand, BlamesTheBackgroundWhenThatChanged) {
  std::string document = boxDocument("red");
  folder.write("grey.json", document.replace(document.find("white"), 5, "silver"));
  EXPECT_THAT(run({"diff", "red.png", "grey.json"}).out, HasSubstr("40x20 at 0,0: /background\n"));
}

TEST_F(DiffCommand, EachFlagAllowsExactlyWhatItSays) {
  EXPECT_EQ(statusWith({}), 1);
  EXPECT_EQ(statusWith({"--tolerance", "2"}), 1);
  EXPECT_EQ(statusWith({"--tolerance", "3"}), 0);
  EXPECT_EQ(statusWith({"--max-pixels", "23"}), 1);
  EXPECT_EQ(statusWith({"--max-pixels", "24"}), 0);
  EXPECT_EQ(statusWith({"--pixelmatch", "0"}), 1);
  EXPECT_EQ(statusWith({"--pixelmatch", "0.1"}), 0);
  EXPECT_EQ(statusWith({"--ignore", "10,5,5,4"}), 1);
  EXPECT_EQ(statusWith({"--ignore", "10,5,5,4", "--ignore", "15, 0, 1, 99"}), 0);
}

TEST_F(DiffCommand, AnotherSizeDiffersWhateverIsAllowed) {
  folder.write("tall.png", boxPng(kRedFill, {40, 22}));
  const Outcome outcome =
      run({"diff", "red.png", "tall.png", "--max-pixels", "999", "-o", "d.png"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("the size is 40x22, but 40x20 was expected; 80 pixels"));
  EXPECT_EQ(imageSize(folder.read("d.png"), {}), (PixelSize{40, 22}));
}

TEST_F(DiffCommand, TwoSmallPicturesCannotSpanMoreThanAFrame) {
  folder.write("column.png", boxPng(kRedFill, {1, 100}));
  folder.write("wider.png", boxPng(kRedFill, {41, 19}));
  EXPECT_EQ(run({"diff", "red.png", "column.png", "--max-frame-pixels", "4000"}).status, 1);
  EXPECT_THAT(run({"diff", "red.png", "column.png", "--max-frame-pixels", "3999"}).err,
              HasSubstr("together span 40x100"));
  EXPECT_EQ(run({"diff", "red.png", "wider.png", "--max-frame-pixels", "1"}).status, 1);
}

TEST_F(DiffCommand, RefusesBadInputByName) {
  folder.write("cut.png", folder.read("red.png").substr(0, 60));
  const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
      {{"diff", "red.png", "cut.png"}, "cut.png: error invalid_asset"},
      {{"diff", "none.png", "red.png"}, "none.png"},
      {{"diff", "-", "-"}, "standard input"},
      {{"diff", "red.png", "dim.png", "-o", "./dim.png"}, "would replace"},
      {{"diff", "red.png", "dim.png", "--tolerance", "256"}, "from 0 to 255"},
      {{"diff", "red.png", "dim.png", "--pixelmatch", "nan"}, "from 0 to 1"},
      {{"diff", "red.png", "dim.png", "--ignore", "1,2,3"}, "x,y,width,height"}};
  for (const auto& [arguments, message] : mistakes) {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST_F(DiffCommand, TheRouteGivesTheSameReport) {
  const TestServer server;
  const auto post = [&](const std::string& query, const NamedValues& parts) {
    return server.connect().exchange(formRequestText("/v1/diff" + query, parts));
  };
  const NamedValues pair{{"expected", folder.read("red.png")}, {"actual", boxDocument("blue")}};
  const Response response = post("", pair);
  EXPECT_EQ(response.status, 200);
  EXPECT_EQ(response.body + '\n', run({"diff", "red.png", "blue.json", "--json"}).out);
  EXPECT_THAT(post("?ignore=10,5,6,3&maxPixels=6", pair).body, HasSubstr(R"("match":true)"));
  EXPECT_THAT(post("", {pair[0], pair[1], {"maxPixels", "24"}}).body, HasSubstr(R"("match":true)"));
  EXPECT_EQ(post("?response=image", pair).body, boxPng(kRedFill));

  const std::string shown =
      R"({"width": 40, "height": 20, "draw": [{"type": "image", "src": "expected"}]})";
  EXPECT_THAT(post("", {pair[0], {"actual", shown}}).body, HasSubstr(R"("match":true)"));

  EXPECT_EQ(post("?tolerence=1", pair).status, 400);
  EXPECT_EQ(post("", {pair[0]}).status, 400);
  EXPECT_EQ(server.connect().post("/v1/diff", "{}").status, 400);
  const Response broken = post("", {pair[0], {"actual", boxDocument("bleu")}});
  EXPECT_EQ(broken.status, 422);
  EXPECT_THAT(broken.body, testing::AllOf(HasSubstr("/draw/0/fill"), HasSubstr("actual")));
}

}  // namespace
}  // namespace offstage
