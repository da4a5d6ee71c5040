#include <set>

#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/process.hpp"

namespace offstage {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Rows : public testing::Test {
 protected:
  Rows() {
    folder.write("dot.json", R"({"width": 1, "height": 1, "background": "{{color}}",
        "params": {"color": "color", "name": {"type": "string", "optional": true}}})");
  }

  Outcome render(const std::string& rows, const std::string& output) {
    return runOffstage({"render", "dot.json", "--data", "-", "--param", "color=red", "-o", output},
                       {.input = rows, .folder = folder.path()});
  }

  std::set<std::string> written() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
      if (entry.is_regular_file()) names.insert(entry.path().lexically_relative(folder.path()));
    }
    names.erase("dot.json");
    return names;
  }

  TempFolder folder;
};

TEST_F(Rows, ParamsComeFromFlags) {
  const Outcome outcome = runOffstage({"render", "--param", "color=rgb(0,0,255)", "--param",
                                       "name=[a=b]", folder / "dot.json", "-o", "-"});
  EXPECT_EQ(pixelOf(outcome.out, 0, 0), kBlue);
  EXPECT_THAT(runOffstage({"render", folder / "dot.json", "-o", "-"}).err,
              HasSubstr("missing_key at /params/color"));
}

TEST_F(Rows, ABadOneIsReportedByLineAndTheOthersRender) {
  const Outcome outcome = render(
      "\xEF\xBB\xBF{\"color\": \"blue\"}\r\n\r\n{\"color\": 7}\r\n{oops\r\n{}\r\n  \r\n", "out");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("line 3: error wrong_type at /params/color"));
  EXPECT_THAT(outcome.err, HasSubstr("line 4: error invalid_json: Not JSON at column 2"));
  EXPECT_THAT(outcome.err, HasSubstr("2 of 4 rows failed"));
  EXPECT_THAT(written(), ElementsAre("out/dot-0001.png", "out/dot-0005.png"));
  EXPECT_EQ(pixelOf(folder.read("out/dot-0001.png"), 0, 0), kBlue);
  EXPECT_EQ(pixelOf(folder.read("out/dot-0005.png"), 0, 0), kRed);
}

TEST_F(Rows, NameTheirFilesInsideTheFolder) {
  const Outcome outcome = render(R"({"name": "a"}
      {"name": "../b"}
      {"name": ".."}
      {"name": "/c%d{{name}}\u0000"}
      {"name": "a", "color": "blue"}
      {})",
                                 "out/{{name}}/x.png");
  EXPECT_THAT(written(), ElementsAre("out/_./x.png", "out/_._b/x.png", "out/_c%d{{name}}_/x.png",
                                     "out/a/x.png"));
  EXPECT_EQ(pixelOf(folder.read("out/a/x.png"), 0, 0), kRed);
  EXPECT_THAT(outcome.err, testing::ContainsRegex("line 5: .*two outputs.*line 1"));
  EXPECT_THAT(outcome.err, testing::ContainsRegex("line 6: .*which is empty"));
}

TEST_F(Rows, MayBeNumberedByLine) {
  EXPECT_EQ(render("\n{}", "%02d.jpg").status, 0);
  EXPECT_THAT(written(), ElementsAre("02.jpg"));
}

TEST_F(Rows, AMistakeThatAllShareIsReportedOnce) {
  EXPECT_THAT(render("{}\n{}", "one.png").err, HasSubstr("every row would write"));
  EXPECT_THAT(render("{}\n{}", "{{nme}}.png").err, HasSubstr(R"(did you mean "name")"));
  EXPECT_THAT(render("{ \r\n}", "out/").err, HasSubstr("spreads its JSON"));
  for (const char* param : {"colour=red", "color=rd"}) {
    const Outcome wrong =
        runOffstage({"render", "dot.json", "--data", "-", "--param", param, "-o", "out/"},
                    {.input = "{}\n{}", .folder = folder.path()});
    EXPECT_EQ(std::ranges::count(wrong.err, '\n'), 1);
    EXPECT_THAT(wrong.err, HasSubstr("(in --param)"));
  }
  folder.write("dot.json", R"({"params": {}, "width": 1, "hieght": 1})");
  const Outcome outcome = render("{}\n{}", "out/");
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
  EXPECT_THAT(outcome.err, HasSubstr("/hieght"));
  EXPECT_THAT(written(), ElementsAre());
}

}  // namespace
}  // namespace offstage
