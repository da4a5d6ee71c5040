#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/shard.hpp"
#include "server/diff/finding.hpp"

// What a run of tests found, as every report shows it.
namespace offstage::server {

// In the order of the report. Broken: the test could not be run.
enum class Verdict { Failed, Broken, Updated, Passed };
constexpr std::array<std::string_view, 4> kVerdictNames{"failed", "broken", "updated", "passed"};

inline std::string_view nameOf(Verdict verdict) {
  return kVerdictNames.at(static_cast<size_t>(verdict));
}

struct Problem {
  // --update mends those up to Frames. Other is from a report that did not say.
  enum class Kind { Pixels, Size, New, Vanished, Unreadable, Frames, Budget, Same, Error, Other };
  static constexpr std::array<std::string_view, 10> kKindNames{
      "pixels", "size",   "new",  "vanished", "unreadable",
      "frames", "budget", "same", "error",    "other"};

  bool updateMends() const { return kind <= Kind::Frames; }

  Kind kind = Kind::Other;
  Finding finding;
  std::optional<size_t> frame;  // Of an animation.
};

constexpr std::string_view kPictureUriStart = "data:image/png;base64,";

// For the HTML report, as data: URIs. Those that it does not show are empty.
struct FramePictures {
  std::string actual;
  std::string expected;
  std::string diff;
};

struct FrameOutcome {
  std::string statsJson;  // Empty if the frame was not rendered.
  std::string diffJson;   // Empty if the frame was not compared.
  std::string golden;     // Its path, if the test has one.
  FramePictures pictures;
};

// As the user would type them. Those that a test does not have are empty.
struct TestPaths {
  std::string document;
  std::string expected;
  std::string actual;
  std::string expect;
};

struct TestOutcome {
  bool succeeded() const { return verdict == Verdict::Passed || verdict == Verdict::Updated; }
  void fail(Problem problem);

  std::string name;
  Verdict verdict = Verdict::Passed;
  double seconds = 0;
  std::vector<Problem> problems;
  std::vector<std::string> notes;  // Warnings, what an upgrade excused, and files that changed.
  std::vector<FrameOutcome> frames;
  TestPaths paths;
  std::optional<size_t> accept;  // Which of the suite's commands accepts it, if one does.
};

// Which share of which tests a run was.
struct ShardMark {
  Shard shard;
  std::string suite;  // A hash of all the tests that were shared out.
};

class SuiteOutcome {
 public:
  // Drops its pictures, if the report holds too many.
  void add(TestOutcome test);
  size_t count(Verdict verdict) const;
  bool succeeded() const;

  std::string release;
  std::vector<TestOutcome> tests;  // By name.
  std::vector<std::string> unusedGoldens;
  std::vector<std::string> problems;  // Of the run as a whole.
  // Each accepts the tests that further --only=NAME arguments name.
  std::vector<std::vector<std::string>> commands;
  std::optional<ShardMark> shard;
  double seconds = 0;

 private:
  size_t pictureBytes_ = 0;
};

}  // namespace offstage::server
