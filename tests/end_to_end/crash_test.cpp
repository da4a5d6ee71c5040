#include <csignal>

#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/mock_origin.hpp"
#include "tests/end_to_end/harness/process.hpp"

namespace offstage {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// The tests send the signal themselves, because which files crash a library depends on its release.
class ACrash : public testing::Test {
 protected:
  ACrash() {
    origin.answer("/never", "");
    folder.write("a.test.json", showing(origin.url("/never")));
    folder.write("out/a-0000.png", "old");
  }

  enum class Victim { Command, ItsChildren };

  // Sends `signal` in the middle of a render.
  Outcome crash(std::vector<std::string> arguments, int signal, Victim victim = Victim::Command) {
    arguments.insert(arguments.end(), {"--fetch-origin", origin.url(), "--fetch-timeout", "600"});
    const size_t requests = origin.targets().size();
    Process process(arguments, {.folder = folder.path()});
    waitUntil("it fetches", [&] { return origin.targets().size() > requests; });
    for (const pid_t id :
         victim == Victim::Command ? std::vector{process.pid()} : process.children()) {
      ::kill(id, signal);
    }
    return process.wait();
  }

  MockOrigin origin;
  TempFolder folder;
};

TEST_F(ACrash, IsAnErrorLineAndStatus2InEveryCommand) {
  folder.write("job.json", R"({"sprites": [{"name": "hero", "document": "a.test.json"}]})");
  folder.write("b.png", pngOfOnePixel(kRed));
  const std::tuple<std::vector<std::string>, int, std::string> cases[] = {
      {{"render", "a.test.json", "-o", "out/a.png"}, SIGABRT, "a.test.json"},
      {{"diff", "b.png", "a.test.json", "-o", "out/a.png"}, SIGTRAP, "a.test.json"},
      {{"test", "a.test.json", "--update"}, SIGILL, "a"},
      {{"sheet", "job.json", "-o", "out/a"}, SIGABRT, "sprite \"hero\""}};
  for (const auto& [arguments, signal, name] : cases) {
    const Outcome outcome = crash(arguments, signal);
    EXPECT_EQ(outcome.status, 2) << arguments.front();
    EXPECT_THAT(outcome.err, testing::StartsWith("offstage: " + name + ": error worker_died: "));
    EXPECT_EQ(outcome.err.find('\n'), outcome.err.size() - 1);
    EXPECT_THAT(folder.namesIn("out"), ElementsAre("a-0000.png"));
  }
}

TEST_F(ACrash, LeavesNoDraftsOfEarlierFrames) {
  folder.write("a.json", R"({"width": 1, "height": 1, "frames": {"count": 1000000, "fps": 30}})");
  Process process(
      {"render", "a.json", "-o", "out", "--max-frames", "1000000", "--max-work", "1000000000000"},
      {.folder = folder.path()});
  waitUntil("frames are written", [&] { return folder.namesIn("out").size() > 3; });
  ::kill(process.pid(), SIGABRT);
  EXPECT_EQ(process.wait().status, 2);
  EXPECT_THAT(folder.namesIn("out"), ElementsAre("a-0000.png"));
  EXPECT_EQ(folder.read("out/a-0000.png"), "old");
}

TEST_F(ACrash, OfOneOfSeveralProcessesIsReportedByTheCommand) {
  folder.write("job.json", R"({"sprites": [{"name": "hero", "document": "a.test.json"},
                                           {"name": "b", "document": {"width": 1, "height": 1}}]})");
  const Outcome outcome = crash({"sheet", "job.json", "-o", "out/a"}, SIGABRT, Victim::ItsChildren);
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("sprite \"hero\": the rendering process was ended by signal"));
}

}  // namespace
}  // namespace offstage
