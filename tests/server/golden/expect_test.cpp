#include "tests/server/golden/test_command.hpp"

namespace offstage {
namespace {

using testing::AllOf;

TEST_F(TestCommand, ChecksWhatADocumentExpects) {
  folder.write("refs/red.json", boxDocument("red"));
  folder.write("refs/slide.json", slidingBox(3, 2));
  Statuses wanted;
  const auto add = [&](std::string_view fill, std::string_view expect, const char* status) {
    const std::string name = fmt::format("{} {}", wanted.size(), status);
    folder.write(name + ".golden.png", boxPng(kRedFill));
    folder.write(name + ".test.json",
                 fill == "sliding" ? slidingBox(3, 1, expect)
                                   : boxDocument(fill, fmt::format(R"("expect": {})", expect)));
    wanted[name] = status;
  };
  add("#fd0000", R"({"tolerance": 2})", "passed");
  add("#fc0000", R"({"tolerance": 2})", "failed");
  add("#fc0000", R"({"pixelmatch": 0.1})", "passed");
  add("blue", R"({"maxPixels": 24})", "passed");
  add("blue", R"({"maxPixels": 23})", "failed");
  add("blue", R"({"ignore": [[10, 5, 3, 4], {"x": 13, "width": 3, "height": 9}]})", "passed");
  add("#f00", R"({"sameAs": "refs/red.json"})", "passed");
  add("blue", R"({"sameAs": "refs/red.json"})", "failed");
  add("blue", R"({"differsFrom": "refs/red.json"})", "passed");
  add("#f00", R"({"differsFrom": "refs/red.json"})", "failed");
  add("sliding", R"({"sameAs": "refs/slide.json"})", "failed");
  add("sliding", R"({"differsFrom": "refs/slide.json"})", "passed");
  add("red", R"({"differsFrom": "refs/none.json"})", "broken");
  add("red", R"({"sameAs": "13 broken.test.json"})", "broken");
  add("red", R"({"stats": {"drawCalls": {"max": 1}, "queues": {"zero": 1}}})", "passed");
  add("red", R"({"stats": {"drawCalls": {"max": 0}}})", "failed");
  add("red", R"({"stats": {"batchBreaks": {"blend": {"min": 1}}}})", "failed");
  add("red", R"({"stats": {"drawcalls": 1}})", "broken");
  add("#f00", R"({"sameAs": )" + boxDocument("red") + '}', "passed");
  add("blue", R"({"sameAs": )" + boxDocument("red") + '}', "failed");
  add("blue", R"({"differsFrom": )" + boxDocument("red") + '}', "passed");
  add("blue", R"({"differsFrom": )" + boxDocument("?") + '}', "broken");
  EXPECT_EQ(statuses(), wanted);
  EXPECT_THAT(last.err, AllOf(HasSubstr("drawCalls is 1; the budget is at most 0"),
                              HasSubstr("not the same as /expect/sameAs: 24 pixels"),
                              HasSubstr("at /expect/differsFrom/draw/0/fill")));
  EXPECT_EQ(statuses({".", "--tolerance", "3", "--filter", "1 failed"}).at("1 failed"), "passed");
}

TEST_F(TestCommand, NoCommandAcceptsWhatAnUpdateWouldNotMend) {
  folder.write("budget.golden.png", boxPng(kRedFill));
  folder.write("budget.test.json", boxDocument("red", R"("expect": {"stats": {"drawCalls": 0}})"));
  folder.write("peer.test.json",
               boxDocument("blue", R"("expect": {"sameAs": "budget.golden.png"})"));
  statuses();
  EXPECT_EQ(kinds(), (Statuses{{"budget", "budget"}, {"peer", "pixels"}}));
  for (const auto& test : report["tests"]) EXPECT_TRUE(test["accept"].is_null());
}

TEST_F(TestCommand, AGoldenThatAnotherTestNamesIsUsedAndKept) {
  folder.write("red.golden.png", boxPng(kRedFill));
  folder.write("sub/a.test.json",
               boxDocument("red", R"("expect": {"sameAs": "../red.golden.png"})"));
  EXPECT_THAT(run({"test", "."}).out, AllOf(HasSubstr("1 passed"), Not(HasSubstr("unused"))));
  EXPECT_EQ(run({"test", ".", "--junit", "red.golden.png"}).status, 2);
}

TEST_F(TestCommand, DiffersFromIgnoresTheFlagsAndRefusesAnAnimatedImage) {
  folder.write("other.png", boxPng(kRedFill));
  folder.write("a.test.json", boxDocument("#fc0000", R"("expect": {"differsFrom": "other.png"})"));
  EXPECT_EQ(run({"test", ".", "--tolerance", "6"}).status, 0);
  folder.write("film.json", slidingBox(3, 1));
  ASSERT_EQ(run({"render", "film.json", "-o", "other.png"}).status, 0);
  EXPECT_THAT(run({"test", "."}).out, HasSubstr("it is an animated image"));
}

TEST_F(TestCommand, AnImageAtItsOwnSizeIsTheSameAsItsFileAtEveryAlpha) {
  const auto fading = [](int green) {
    return pngOf(imageOf({256, 256}, [&](int x, int y) { return Rgba{x, green, 255 - x, y}; }));
  };
  folder.write("fading.png", fading(77));
  folder.write("other.png", fading(78));
  for (const std::string peer : {"fading", "other"}) {
    folder.write(peer + ".test.json",
                 R"({"width": 256, "height": 256, "scene": {"type": "image", "src": "fading.png"},
                     "expect": {"sameAs": ")" +
                     peer + R"(.png"}})");
  }
  EXPECT_EQ(statuses(), (Statuses{{"fading", "passed"}, {"other", "failed"}}));
  EXPECT_EQ(run({"diff", "fading.png", "fading.test.json"}).status, 0);
  EXPECT_EQ(run({"diff", "fading.test.json", "other.png"}).status, 1);
}

}  // namespace
}  // namespace offstage
