#include "server/golden/pairs/pair_check.hpp"

#include <fmt/core.h>

#include "protocol/base/blame.hpp"
#include "protocol/fields/object_reader.hpp"
#include "protocol/read/expectation_fields.hpp"
#include "renderer/support/stopwatch.hpp"
#include "server/base/files/files.hpp"
#include "server/base/text_values.hpp"
#include "server/base/wording.hpp"
#include "server/diff/diff_text.hpp"
#include "server/diff/tolerances.hpp"
#include "server/golden/outcome_parts.hpp"
#include "server/golden/pairs/image_frames.hpp"

namespace offstage::server {
namespace {

template <typename Step>
auto inFile(const std::string& path, Step&& step) {
  return inContext([&] { return "in " + quote(path); }, step);
}

protocol::Tolerances tolerancesIn(const std::string& path, const Limits& limits) {
  if (path.empty()) return {};
  const std::string text = readFile(path, limits.maxBody);
  return inFile(path, [&] {
    const protocol::JsonTree tree(text, limits);
    // It may also be written as in a document.
    const protocol::Json* inner = tree.root().find("expect");
    const bool wrapped = inner != nullptr && tree.root().items().size() == 1;
    protocol::ReadContext context(limits);
    return protocol::readObject<protocol::kToleranceFields>(wrapped ? *inner : tree.root(),
                                                            context);
  });
}

class PairCheck {
 public:
  PairCheck(const ImagePair& pair, const TestOptions& options, const Limits& limits)
      : pair_(pair),
        options_(options),
        limits_(limits),
        tolerances_(widened(tolerancesIn(pair.paths.expect, limits), options.least)) {}

  TestOutcome run() {
    renderer::Stopwatch watch;
    if (pair_.hasActual) {
      std::string file = readFile(pair_.paths.actual, INT32_MAX);
      inFile(pair_.paths.actual, [&] { actual_.emplace(std::move(file), limits_); });
    }
    if (pair_.hasExpected) {
      readExpected([&] { expected_.emplace(readFile(pair_.paths.expected, INT32_MAX), limits_); });
    }
    if (!actual_) {
      showVanished();
    } else if (!expected_ || !compare()) {
      showNew();
    }
    if (!outcome_.succeeded()) outcome_.accept = 0;
    outcome_.seconds = watch.lap() / 1000;
    return std::move(outcome_);
  }

 private:
  // Returns false if the expected image is damaged, which an update mends.
  bool readExpected(const std::function<void()>& read) {
    try {
      inFile(pair_.paths.expected, read);
      return true;
    } catch (const Error& error) {
      if (error.code != ErrorCode::InvalidAsset && error.code != ErrorCode::UnsupportedFormat)
        throw;
      damage_ = detailOf(error);
      return false;
    }
  }

  DiffInput actualFrame(size_t index) {
    return inFile(pair_.paths.actual, [&] { return actual_->frame(index); });
  }

  FrameOutcome& addFrame() {
    return outcome_.frames.emplace_back(FrameOutcome{.golden = pair_.paths.expected});
  }

  bool takeRoomForPictures() { return options_.pictures && ++pictured_ <= kMostPicturedFrames; }

  void showVanished() {
    outcome_.fail({Problem::Kind::Vanished,
                   {fmt::format("the image has vanished: there is no {}; --update removes {}",
                                pair_.paths.actual, pair_.paths.expected)}});
    FrameOutcome& frame = addFrame();
    if (!expected_ || !options_.pictures) return;
    readExpected(
        [&] { frame.pictures.expected = pictureOf(expected_->frame(0), expected_->file()); });
  }

  void showNew() {
    outcome_ = {};
    outcome_.fail(
        pair_.hasExpected
            ? Problem{Problem::Kind::Unreadable, {"the expected image cannot be read: " + damage_}}
            : Problem{Problem::Kind::New,
                      {fmt::format("the image is new: there is no {}; --update copies it",
                                   pair_.paths.expected)}});
    addFramesOfActual();
  }

  // Each is decoded even for no report, so that an update never accepts a damaged file.
  void addFramesOfActual() {
    for (size_t index = outcome_.frames.size(); index < actual_->count(); ++index) {
      const DiffInput image = actualFrame(index);
      FrameOutcome& frame = addFrame();
      if (takeRoomForPictures()) frame.pictures.actual = pictureOf(image, actual_->file());
    }
  }

  // Returns false if the expected image turns out to be damaged.
  bool compare() {
    if (expected_->file() == actual_->file()) {
      addFrame().diffJson = toJson(perfectMatch(actual_->size(), tolerances_));
      return true;
    }
    for (size_t index = 0; index < std::min(expected_->count(), actual_->count()); ++index) {
      DiffInput expected;
      if (!readExpected([&] { expected = expected_->frame(index); })) return false;
      compareFrame(index, expected, actualFrame(index));
    }
    addFramesOfActual();
    if (expected_->count() != actual_->count()) {
      outcome_.fail({Problem::Kind::Frames,
                     {fmt::format("the image has {}, but the expected one has {}",
                                  countOf(actual_->count(), "frame"), expected_->count())}});
    }
    if (expected_->hidesFrames() || actual_->hidesFrames()) {
      outcome_.notes.emplace_back("only the first frame was compared");
    }
    return true;
  }

  void compareFrame(size_t index, const DiffInput& expected, const DiffInput& actual) {
    const Diff difference = diffPictures(expected, actual, tolerances_, limits_);
    FrameOutcome& frame = addFrame();
    frame.diffJson = toJson(difference);
    if (difference.comparison.match) return;
    Problem problem = problemOf(difference);
    if (actual_->count() > 1) problem.frame = index;
    outcome_.fail(std::move(problem));
    if (!takeRoomForPictures()) return;
    frame.pictures = picturesOf(actual, expected, difference, actual_->file(), expected_->file());
  }

  const ImagePair& pair_;
  const TestOptions& options_;
  const Limits& limits_;
  const protocol::Tolerances tolerances_;
  std::optional<ImageFrames> expected_;
  std::optional<ImageFrames> actual_;
  std::string damage_;  // Why the expected image cannot be read.
  TestOutcome outcome_;
  int pictured_ = 0;
};

}  // namespace

TestOutcome checkPair(const ImagePair& pair, const TestOptions& options, const Limits& limits) {
  return PairCheck(pair, options, limits).run();
}

}  // namespace offstage::server
