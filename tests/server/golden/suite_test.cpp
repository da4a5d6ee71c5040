#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "renderer/image/input/decode.hpp"
#include "tests/server/golden/test_command.hpp"

namespace offstage {
namespace {

using testing::AllOf;

TEST_F(TestCommand, AMissingGoldenFailsUntilItIsWritten) {
  folder.write("ui/a.test.json", boxDocument("red", R"("output": {"format": "jpeg"})"));
  EXPECT_EQ(statuses(), (Statuses{{"ui/a", "failed"}}));
  EXPECT_EQ(last.status, 1);
  EXPECT_FALSE(folder.has("ui/a.golden.png"));
  EXPECT_EQ(statuses({".", "--update"}), (Statuses{{"ui/a", "updated"}}));
  EXPECT_EQ(last.status, 0);
  EXPECT_EQ(decodeImage(folder.read("ui/a.golden.png"), {}), decodeImage(boxPng(kRedFill), {}));
  EXPECT_EQ(statuses({"ui/"}), (Statuses{{"a", "passed"}}));
  EXPECT_THAT(report["unusedGoldens"], testing::IsEmpty());
}

TEST_F(TestCommand, NotesEachWarningOfANodeOnceForAllFrames) {
  folder.write("a.test.json", R"({"width": 4, "height": 4, "frames": {"count": 2},
    "scene": {"type": "rect", "width": 4, "height": 4, "shader": {"code":
      "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel1, p) + texture(iChannel2, p); }"
    }}})");
  statuses({".", "--update"});
  EXPECT_THAT(
      report["tests"][0]["notes"].get<std::vector<std::string>>(),
      testing::ElementsAre(HasSubstr("iChannel1"), HasSubstr("iChannel2"), HasSubstr("wrote")));
}

TEST_F(TestCommand, AGoldenKeepsStraightAlphaExactly) {
  const std::string document = R"({"width": 255, "height": 1, "background": {"type": "linear",
    "from": [0, 0], "to": [255, 0], "stops": [[0, "#ff804000"], [1, "#2040ffff"]]}})";
  folder.write("a.test.json", document);
  ASSERT_EQ(run({"test", ".", "--update"}).status, 0);
  EXPECT_EQ(decodeImage(folder.read("a.golden.png"), {}), render(document).image);
}

TEST_F(TestCommand, UpdateWritesOnlyWhatDiffersOrCannotBeRead) {
  for (const std::string name : {"same", "changed", "damaged", "broken"}) {
    folder.write(name + ".golden.png", name == "damaged" ? "junk" : boxPng(kRedFill));
    folder.write(name + ".test.json", boxDocument(name == "same"     ? "red"
                                                  : name == "broken" ? "?"
                                                                     : "blue"));
  }
  EXPECT_EQ(
      statuses(),
      (Statuses{
          {"same", "passed"}, {"changed", "failed"}, {"damaged", "failed"}, {"broken", "broken"}}));
  EXPECT_EQ(statuses({".", "--update"}), (Statuses{{"same", "passed"},
                                                   {"changed", "updated"},
                                                   {"damaged", "updated"},
                                                   {"broken", "broken"}}));
  EXPECT_EQ(last.status, 1);
  EXPECT_THAT(last.err, AllOf(HasSubstr("/draw/0/fill"), Not(HasSubstr("unused"))));
  EXPECT_EQ(folder.read("same.golden.png"), boxPng(kRedFill));
  EXPECT_EQ(folder.read("broken.golden.png"), boxPng(kRedFill));
  EXPECT_EQ(decodeImage(folder.read("changed.golden.png"), {}), decodeImage(boxPng(kBlueFill), {}));
}

TEST_F(TestCommand, EachFrameHasAGolden) {
  folder.write("a.test.json", slidingBox(4, 3));
  ASSERT_EQ(run({"test", ".", "--update"}).status, 0);
  EXPECT_EQ(coveredBounds(decodeImage(folder.read("a.golden-0003.png"), {})),
            (PixelRect{3, 0, 4, 1}));
  folder.write("a.test.json", slidingBox(3, 1));
  EXPECT_THAT(run({"test", "."}).out,
              AllOf(HasSubstr("frame 2: 2 pixels differ"), Not(HasSubstr("frame 1")),
                    HasSubstr("the document changed"), HasSubstr("unused   a.golden-0003.png")));
}

TEST_F(TestCommand, AnAnimationThatLostItsEndFailsUntilItIsUpdated) {
  const auto withFrames = [](int count) {
    return boxDocument("red", fmt::format(R"("frames": {{"count": {}}})", count));
  };
  folder.write("a.test.json", withFrames(4));
  ASSERT_EQ(run({"test", ".", "--update"}).status, 0);
  folder.write("a.test.json", withFrames(2));
  const Outcome shorter = run({"test", "a.test.json"});
  EXPECT_EQ(shorter.status, 1);
  EXPECT_THAT(shorter.out, HasSubstr("the test has 2 frames, but its goldens have 4"));
  EXPECT_THAT(run({"test", ".", "--update"}).out,
              AllOf(HasSubstr("removed 2 goldens"), Not(HasSubstr("unused"))));
  EXPECT_EQ(run({"test", "."}).status, 0);
}

TEST_F(TestCommand, LostOrGainedFramesAreOneProblemThatComesFirst) {
  for (const std::string name : {"gained", "lost", "still"}) {
    folder.write(name + ".test.json", slidingBox(4, 3));
  }
  ASSERT_EQ(run({"test", ".", "--update"}).status, 0);
  folder.write("gained.test.json", slidingBox(9, 3));
  folder.write("lost.test.json", slidingBox(3, 1));
  folder.write("still.test.json", boxDocument("red"));
  folder.write("fresh.test.json", slidingBox(9, 3));
  statuses();
  EXPECT_EQ(kinds(), (Statuses{{"gained", "frames"},
                               {"lost", "frames pixels"},
                               {"still", "frames new"},
                               {"fresh", "new"}}));
  EXPECT_THAT(last.err, HasSubstr("the test has 9 frames, but its goldens have 4"));
}

TEST_F(TestCommand, OnlyTakesWholeNamesAndFailsForOneThatIsNotThere) {
  for (const std::string name : {"button", "button-hover", "icon-button"}) {
    folder.write(name + ".test.json", boxDocument("red"));
  }
  EXPECT_EQ(statuses({"--only", "button", ".", "--update"}), (Statuses{{"button", "updated"}}));
  EXPECT_EQ(statuses({".", "--only", "button", "--only", "icon-button"}).size(), 2);
  EXPECT_EQ(statuses({".", "--only", "button", "--only", "Butt*"}),
            (Statuses{{"button", "passed"}}));
  EXPECT_EQ(last.status, 1);
  EXPECT_THAT(last.err, HasSubstr(R"(no test is called "Butt*")"));
}

TEST_F(TestCommand, FindsFiltersAndListsWhatIsUnused) {
  for (const std::string name : {"a/one", "a/two", "b/two"}) {
    folder.write(name + (name == "b/two" ? ".Test.JSON" : ".test.json"), boxDocument("red"));
    folder.write(name + ".golden.png", boxPng(kRedFill));
  }
  for (const char* stray : {"a/._one.test.json", "node_modules/x.test.json", "a/gone.golden.png"}) {
    folder.write(stray, "");
  }
  EXPECT_EQ(statuses().size(), 3);
  EXPECT_EQ(last.status, 0);
  EXPECT_EQ(statuses({"--filter", "a/*o", "--filter", "b/", "."}).size(), 3);
  EXPECT_EQ(statuses({"--filter", "one", "."}), (Statuses{{"a/one", "passed"}}));
  EXPECT_EQ(report["unusedGoldens"], nlohmann::json{"a/gone.golden.png"});
  folder.write("a/gone.json", boxDocument("red"));
  EXPECT_EQ(statuses({"a/gone.json", "--update"}), (Statuses{{"a/gone", "updated"}}));
  EXPECT_EQ(statuses({"a/one.golden.png", "a/one.test.json"}), (Statuses{{"a/one", "passed"}}));
}

TEST_F(TestCommand, RunningNothingIsAFailure) {
  EXPECT_EQ(run({"test", "."}).status, 1);
  EXPECT_EQ(run({"test", "nowhere"}).status, 2);
  folder.write("a.test.json", boxDocument("red"));
  EXPECT_EQ(run({"test", ".", "--update", "--filter", "b"}).status, 1);
}

TEST_F(TestCommand, RunningNothingLeavesNoEarlierReport) {
  folder.write("junit.xml", "all passed");
  folder.write("a.golden.png", boxPng(kRedFill));
  EXPECT_THAT(statuses({".", "--junit", "junit.xml"}), testing::IsEmpty());
  EXPECT_EQ(last.status, 1);
  EXPECT_EQ(report["unusedGoldens"], nlohmann::json{"a.golden.png"});
  EXPECT_THAT(folder.read("junit.xml"), HasSubstr(R"(tests="0")"));
}

TEST_F(TestCommand, NoReportReplacesATest) {
  for (const char* name : {"a.test.json", "b.json"}) {
    folder.write(name, boxDocument("red"));
    folder.write("b.json", boxDocument("red"));
    EXPECT_EQ(run({"test", "--junit", name, "./b.json"}).status, 2);
    EXPECT_EQ(folder.read(name), boxDocument("red"));
  }
}

TEST_F(TestCommand, NamesStayTextInJunitAndOnTheTerminal) {
  folder.write("<a>&\"\x1b\xff.test.json", boxDocument("red"));
  folder.write("b.test.json", "{");
  folder.write("c.test.json", boxDocument("red"));
  folder.write("c.golden.png", boxPng(kRedFill));
  EXPECT_THAT(run({"test", ".", "--junit", "out/junit.xml"}).out, Not(HasSubstr("\x1b")));
  pugi::xml_document xml;
  ASSERT_TRUE(xml.load_string(folder.read("out/junit.xml").c_str()));
  const auto text = [&](const char* path) { return pugi::xpath_query(path).evaluate_string(xml); };
  EXPECT_EQ(text("concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors)"), "311");
  EXPECT_EQ(text("//testcase[failure]/@name"), R"(<a>&"\x1b\xff)");
  EXPECT_THAT(text("//testcase[@name='b']/error/@message"), HasSubstr("invalid_json"));
}

TEST_F(TestCommand, ReadsAGoldenThatIsLargerThanMaxBody) {
  folder.write("a.test.json", boxDocument("red"));
  ASSERT_EQ(run({"test", ".", "--update", "--max-body", "200"}).status, 0);
  ASSERT_GT(folder.read("a.golden.png").size(), 200);
  EXPECT_EQ(run({"test", ".", "--max-body", "200"}).status, 0);
}

}  // namespace
}  // namespace offstage
