#include "server/golden/pairs/pair_suite.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/base/files/lies_under.hpp"
#include "server/base/log.hpp"
#include "server/base/text_values.hpp"
#include "server/golden/pairs/image_files.hpp"
#include "server/golden/pairs/pair_update.hpp"

namespace offstage::server {
namespace {

std::filesystem::path realFolder(const std::filesystem::path& folder) {
  std::error_code ignored;  // The search of the folder says what is wrong with it.
  const auto real = std::filesystem::weakly_canonical(std::filesystem::absolute(folder), ignored);
  return real.has_filename() ? real : real.parent_path();
}

void refuseOverlap(const PairFolders& folders) {
  const std::filesystem::path expected = realFolder(folders.expected);
  const std::filesystem::path actual = realFolder(folders.actual);
  if (expected.empty() || actual.empty()) return;
  if (!liesUnder(expected, actual) && !liesUnder(actual, expected)) return;
  throw Error(ErrorCode::BadRequest,
              fmt::format("--expected {} and --actual {} {}; they must lie apart",
                          quote(folders.expected.string()), quote(folders.actual.string()),
                          expected == actual ? "are one folder" : "are one inside the other"));
}

ImageFiles findExpected(const std::filesystem::path& folder, bool update) {
  std::error_code ignored;
  if (std::filesystem::status(folder, ignored).type() != std::filesystem::file_type::not_found) {
    return findImageFiles(folder);
  }
  if (update) return {};
  throw Error(ErrorCode::NotFound,
              fmt::format("there is no folder {}; --update makes it", quote(folder.string())));
}

class PairSuite : public Suite {
 public:
  PairSuite(PairFolders folders, const Selection& selection, TestOptions options,
            const Limits& limits)
      : folders_(std::move(folders)),
        options_(std::move(options)),
        limits_(limits),
        actual_(findImageFiles(folders_.actual)),
        expected_(findExpected(folders_.expected, options_.update)),
        update_(folders_.expected),
        listsUnused_(selection.shard.takesTurn(0)) {
    all_ = expected_.images;
    all_.insert(actual_.images.begin(), actual_.images.end());
    if (options_.update) refuseToRemoveAll(selection);
    shareOut(selection);
  }

  TestPaths pathsOf(size_t index) const override { return pairs_[index].paths; }

  bool owns(const std::string& path) const override {
    return isImageName(path) || isExpectationName(path);
  }

  TestOutcome run(size_t index, LazyContext& /*context*/) const override {
    return checkPair(pairs_[index], options_, limits_);
  }

  void settle(size_t index, TestOutcome& outcome) override {
    if (!options_.update || outcome.verdict != Verdict::Failed) return;
    outcome.notes.push_back(update_.accept(pairs_[index]));
    outcome.verdict = Verdict::Updated;
    outcome.problems.clear();
    outcome.accept.reset();
  }

  // An `expect` under a wrong name would otherwise be ignored in silence.
  std::vector<std::string> unusedFiles() const override {
    if (!listsUnused_) return {};
    std::set<std::string> unused;
    for (const std::string& name : expected_.expectations) unused.insert(folders_.expected / name);
    for (const std::string& name : actual_.expectations) unused.insert(folders_.actual / name);
    for (const std::string& image : all_) unused.erase(expectationOf(image));
    return {unused.begin(), unused.end()};
  }

  std::string closingLine() const override {
    if (update_.savedIn().empty()) return {};
    return "what was replaced or removed is saved in " + update_.savedIn().string();
  }

 private:
  // No image is on both sides if the run took no screenshots, or if a folder's name is wrong.
  void refuseToRemoveAll(const Selection& selection) const {
    if (all_.size() < expected_.images.size() + actual_.images.size()) return;
    const size_t unnamed = std::ranges::count_if(expected_.images, [&](const std::string& image) {
      const std::string name = printable(image);
      return selection.wants(name) && !selection.names(name);
    });
    const bool renamed = expected_.images.size() == 1 && !actual_.images.empty();
    if (unnamed == 0 || renamed) return;
    throw Error(
        ErrorCode::BadRequest,
        fmt::format("--update would remove {} from {}, since {} has {}; nothing was changed. If "
                    "that is meant, remove them yourself or name each with --only",
                    countOf(unnamed, "image"), quote(folders_.expected.string()),
                    quote(folders_.actual.string()),
                    actual_.images.empty() ? "no image" : "no image of the same path"));
  }

  // One shard's update must not change the shares of those after it. So only actual images are
  // dealt out in turn, and a vanished one goes to a shard by the hash of its name.
  void shareOut(const Selection& selection) {
    size_t turns = 0;
    for (const std::string& image : all_) {
      const std::string name = printable(image);
      contents_.found.push_back(name);
      if (!selection.wants(name)) continue;
      contents_.wanted.push_back(name);
      const renderer::Digest digest = renderer::digestOfBytes(image);
      const bool hasActual = actual_.images.contains(image);
      if (hasActual || !options_.update)
        contents_.identity = digestOf(contents_.identity, digest, hasActual);
      if (!selection.shard.takesTurn(hasActual ? turns++ : digest.low)) continue;
      contents_.own.push_back(name);
      pairs_.push_back({image,
                        {.expected = folders_.expected / image,
                         .actual = folders_.actual / image,
                         .expect = expectationOf(image)},
                        expected_.images.contains(image),
                        hasActual});
    }
  }

  std::string expectationOf(const std::string& image) const {
    const std::string name = expectationNameOf(image);
    if (expected_.expectations.contains(name)) return folders_.expected / name;
    if (actual_.expectations.contains(name)) return folders_.actual / name;
    return {};
  }

  PairFolders folders_;
  TestOptions options_;
  Limits limits_;
  ImageFiles actual_;
  ImageFiles expected_;
  std::set<std::string> all_;
  std::vector<ImagePair> pairs_;
  PairUpdate update_;
  bool listsUnused_;
};

}  // namespace

std::unique_ptr<Suite> makePairSuite(const PairFolders& folders, const Selection& selection,
                                     const TestOptions& options, const Limits& limits) {
  refuseOverlap(folders);
  return std::make_unique<PairSuite>(folders, selection, options, limits);
}

}  // namespace offstage::server
