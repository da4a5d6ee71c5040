#include <sys/stat.h>

#include "renderer/image/input/decode.hpp"
#include "renderer/image/output/encode.hpp"
#include "server/base/files/files.hpp"
#include "tests/server/golden/test_command.hpp"

namespace offstage {
namespace {

using Contents = std::map<std::string, std::string>;

struct Pairs : TestCommand {
  static std::vector<std::string> between(std::vector<std::string> flags = {}) {
    flags.insert(flags.end(), {"--expected", "old", "--actual", "new"});
    return flags;
  }

  // An empty file is left out.
  void pair(const std::string& name, const std::string& expected, const std::string& actual) {
    if (!expected.empty()) folder.write("old/" + name, expected);
    if (!actual.empty()) folder.write("new/" + name, actual);
  }

  Contents contentsOf(const std::filesystem::path& name) const {
    Contents contents;
    const std::filesystem::path root = folder.path() / name;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
      if (!entry.is_regular_file()) continue;
      contents[entry.path().lexically_relative(root)] = readFile(entry.path(), INT32_MAX);
    }
    return contents;
  }

  const std::string red = boxPng(kRedFill);
  const std::string blue = boxPng(kBlueFill);
  const std::string redAgain =
      encodeImage(decodeImage(red, {}), {.compression = Compression::Small});
};

TEST_F(Pairs, AreMadeByPathAndEachKindOfFailureIsNamed) {
  ASSERT_NE(red, redAgain);
  pair("same.png", red, red);
  pair("a/recoded.PNG", red, redAgain);
  pair("a/changed.png", red, blue);
  pair("taller.png", red, boxPng(kRedFill, {40, 22}));
  pair("added.png", "", red);
  pair("gone.png", red, "");
  pair("rotten.png", red.substr(0, 70), red);
  pair("cut.png", red, red.substr(0, 70));
  pair("pointer.png", "version https://git-lfs", "version https://git-lfs");
  for (const char* stray : {"notes.txt", ".hidden/a.png", "._same.png", "node_modules/a.png"}) {
    pair(stray, "", red);
  }
  ASSERT_EQ(::mkfifo((folder / "new/pipe.png").c_str(), 0600), 0);
  statuses(between());
  EXPECT_EQ(last.status, 1);
  EXPECT_EQ(kinds(), (Statuses{{"same.png", ""},
                               {"a/recoded.PNG", ""},
                               {"a/changed.png", "pixels"},
                               {"taller.png", "size"},
                               {"added.png", "new"},
                               {"gone.png", "vanished"},
                               {"rotten.png", "unreadable"},
                               {"cut.png", "error"},
                               {"pointer.png", "error"}}));
  EXPECT_THAT(last.err, testing::AllOf(HasSubstr("6x4 at 10,5"), HasSubstr(R"(in "new/cut.png")")));
  EXPECT_EQ(report["tests"][0]["files"],
            (nlohmann::json{{"expected", "old/a/changed.png"}, {"actual", "new/a/changed.png"}}));
}

TEST_F(Pairs, ANameWithoutItsExtensionUpdatesNothingAndGetsAHint) {
  pair("cart.png", red, blue);
  EXPECT_EQ(statuses(between({"--update", "--only", "cart"})), Statuses{});
  EXPECT_EQ(last.status, 1);
  EXPECT_THAT(last.err, HasSubstr(R"x(no test is called "cart" (did you mean "cart.png"?))x"));
}

TEST_F(Pairs, NeedNoDevice) {
  pair("a.png", red, redAgain);
  pair("b.png", red, redAgain);
  folder.write("a.test.json", boxDocument("red"));
  EXPECT_EQ(run({"test", "a.test.json", "--device", "gpu:99"}).status, 3);
  statuses(between({"--device", "gpu:99"}));
  EXPECT_EQ(last.status, 0);
}

TEST_F(Pairs, AFileBesideAnImageHoldsItsExpect) {
  for (const std::string name : {"a", "b", "c", "d", "e", "f"}) pair(name + ".png", red, blue);
  pair("a.expect.json", "\xef\xbb\xbf{\"ignore\": [[10, 5, 6, 4]]}\r\n", "");
  pair("b.expect.json", "", R"({"expect": {"maxPixels": 24}})");
  pair("c.expect.json", R"({"maxPixels": 23})", R"({"maxPixels": 24})");
  pair("d.expect.json", R"({"maxPixel": 24})", "");
  pair("e.png.expect.json", R"({"maxPixels": 24})", "");
  pair("f.expect.json", R"({"ssim": 0.1})", "");
  EXPECT_EQ(statuses(between()), (Statuses{{"a.png", "passed"},
                                           {"b.png", "passed"},
                                           {"c.png", "failed"},
                                           {"d.png", "broken"},
                                           {"e.png", "failed"},
                                           {"f.png", "passed"}}));
  EXPECT_THAT(last.err, testing::AllOf(HasSubstr("old/d.expect.json"), HasSubstr("maxPixels")));
  EXPECT_EQ(report["unusedGoldens"],
            (nlohmann::json{"new/c.expect.json", "old/e.png.expect.json"}));
  EXPECT_EQ(statuses(between({"--max-pixels", "24"})).at("c.png"), "passed");
  EXPECT_EQ(statuses(between({"--ssim", "1"})).at("f.png"), "passed");
}

TEST_F(Pairs, EveryFrameOfAnAnimationCounts) {
  const auto film = [&](int frames, int stop) {
    folder.write("film.json", slidingBox(frames, stop));
    return run({"render", "film.json", "-o", "-"}).out;
  };
  const std::string whole = film(4, 3);
  pair("stops.png", whole, film(4, 2));
  pair("shorter.png", whole, film(2, 3));
  pair("torn.png", whole, whole.substr(0, whole.rfind("fdAT")));
  statuses(between());
  EXPECT_EQ(kinds(),
            (Statuses{{"stops.png", "pixels"}, {"shorter.png", "frames"}, {"torn.png", "error"}}));
  EXPECT_EQ(report["tests"][1]["problems"][0]["frame"], 3);
}

TEST_F(Pairs, AnUpdateCopiesAndRemovesAndSavesWhatWasThere) {
  pair("kept.png", red, redAgain);
  pair("a/changed.png", red, blue);
  pair("b/added.png", "", blue);
  pair("gone.png", blue, "");
  pair("gone.expect.json", "{}", "");
  pair("notes.txt", "mine", "");
  pair("cut.png", "", red.substr(0, 70));
  const Contents actual = contentsOf("new");
  EXPECT_EQ(statuses(between({"--update"})).at("cut.png"), "broken");
  EXPECT_EQ(contentsOf("old"), (Contents{{"kept.png", red},
                                         {"a/changed.png", blue},
                                         {"b/added.png", blue},
                                         {"gone.expect.json", "{}"},
                                         {"notes.txt", "mine"}}));
  EXPECT_EQ(contentsOf("new"), actual);
  const std::string saved = last.err.substr(last.err.rfind(" in ") + 4);
  EXPECT_EQ(contentsOf(saved.substr(0, saved.size() - 1)),
            (Contents{{"a/changed.png", red}, {"gone.png", blue}}));
}

TEST_F(Pairs, AnUpdateThatCannotSaveACopyChangesNothing) {
  pair("a.png", red, blue);
  pair("b.png", red, "");
  const Contents before = contentsOf("old");
  const Outcome outcome =
      run({"test", "--expected", "old", "--actual", "new", "--update"}, {"TMPDIR=/dev/null"});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(contentsOf("old"), before);
}

TEST_F(Pairs, FoldersThatLookLikeAMistakeAreRefused) {
  pair("a.png", red, blue);
  pair("sub/b.png", red, blue);
  folder.write("empty/readme.txt", "");
  folder.write("other/c.png", red);
  std::filesystem::create_directory_symlink("old", folder / "link");
  const Contents before = contentsOf("");
  for (const auto& [expected, actual, message] :
       std::vector<std::array<std::string, 3>>{{"old", "./old/", "are one folder"},
                                               {"old", "link", "are one folder"},
                                               {"old", "old/sub", "one inside the other"},
                                               {"link/fresh", "old", "one inside the other"},
                                               {".", "new", "one inside the other"},
                                               {"old", "nowhere", "cannot search"},
                                               {"old", "new/a.png", "cannot search"},
                                               {"old", "", "give either"},
                                               {"old", "empty", "has no image;"},
                                               {"old", "other", "no image of the same path"}}) {
    const Outcome outcome = run({"test", "--expected", expected, "--actual", actual, "--update"});
    EXPECT_EQ(outcome.status, 2) << expected << ' ' << actual;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_EQ(run({"test", "--expected", "fresh", "--actual", "new"}).status, 2);
  EXPECT_EQ(run({"test", "old", "--expected", "old", "--actual", "new"}).status, 2);
  EXPECT_EQ(run({"test", "--expected", "old", "--actual", "new", "--markdown", "old/a.png"}).status,
            2);
  EXPECT_EQ(contentsOf(""), before);

  statuses({"--expected", "old", "--actual", "empty", "--update", "--only", "a.png"});
  EXPECT_EQ(contentsOf("old"), (Contents{{"sub/b.png", red}}));
  statuses({"--expected", "fresh/", "--actual", "new", "--update"});
  EXPECT_EQ(contentsOf("fresh"), contentsOf("new"));
}

TEST_F(Pairs, LinksAreReadButNeverWrittenThrough) {
  folder.write("outside/a.png", red);
  folder.write("outside/b.png", red);
  pair("dir/a.png", "", blue);
  pair("file.png", "", blue);
  pair("plain.png", red, red);
  std::filesystem::create_directory_symlink("../outside", folder / "old/dir");
  std::filesystem::create_symlink("../outside/a.png", folder / "old/file.png");
  std::filesystem::create_directory_symlink(".", folder / "new/loop");
  statuses(between());
  EXPECT_EQ(kinds(), (Statuses{{"dir/a.png", "pixels"},
                               {"dir/b.png", "vanished"},
                               {"file.png", "pixels"},
                               {"plain.png", ""}}));
  statuses(between({"--update"}));
  EXPECT_EQ(report["broken"], 3);
  EXPECT_EQ(contentsOf("outside"), (Contents{{"a.png", red}, {"b.png", red}}));
}

TEST_F(Pairs, AFilterOrAShardUpdatesOnlyItsOwnAndTheShardsInTurnUpdateAll) {
  for (int i = 0; i < 18; ++i) {
    pair(fmt::format("{:02}.png", i), i % 3 == 1 ? "" : red, i % 3 == 0 ? "" : blue);
  }
  Contents wanted = contentsOf("old");
  statuses(between({"--update", "--filter", "03"}));
  wanted.erase("03.png");
  EXPECT_EQ(contentsOf("old"), wanted);
  size_t updated = 0;
  for (const char* shard : {"1/3", "2/3", "3/3"}) {
    EXPECT_NE(contentsOf("old"), contentsOf("new"));
    updated += statuses(between({"--update", "--shard", shard})).size();
  }
  EXPECT_EQ(updated, 17);
  EXPECT_EQ(contentsOf("old"), contentsOf("new"));
}

TEST_F(Pairs, TheReportsCommandAcceptsEachTestAloneWhateverItsName) {
  for (const char* name :
       {"-dash", "[a,b]", "a*", "a=b 'c'", "ab", "caf\xe9", "line\nbreak", "日本"}) {
    pair(name + std::string(".png"), red, blue);
  }
  statuses(between({"--tolerance", "3", "--workers", "1", "--markdown", "a.md"}));
  const nlohmann::json failed = report;
  ASSERT_EQ(failed["failed"], 8);
  EXPECT_EQ(failed["commands"][0], (nlohmann::json{"offstage", "test", "--expected=old",
                                                   "--actual=new", "--tolerance=3", "--update"}));
  for (const auto& test : failed["tests"]) {
    EXPECT_EQ(statuses(acceptingArguments(failed, test)), (Statuses{{test["name"], "updated"}}));
  }
  EXPECT_EQ(contentsOf("old"), contentsOf("new"));
}

}  // namespace
}  // namespace offstage
