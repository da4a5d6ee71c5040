#include "server/golden/run_test.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "renderer/engine.hpp"
#include "renderer/image/output/encode.hpp"
#include "renderer/support/stopwatch.hpp"
#include "server/base/files.hpp"
#include "server/base/log.hpp"
#include "server/base/text_values.hpp"
#include "server/context/job_assets.hpp"

namespace offstage::server {
namespace {

// A report shows this many frames of one test.
constexpr int kMostPicturedFrames = 12;

protocol::Tolerances widened(protocol::Tolerances own, const protocol::Tolerances& least) {
  own.tolerance = std::max(own.tolerance, least.tolerance);
  own.maxPixels = std::max(own.maxPixels, least.maxPixels);
  own.pixelmatch = std::max(own.pixelmatch, least.pixelmatch);
  return own;
}

// As image files, which take less room. `file` is the one that holds the document.
std::vector<std::string> framesOfDocument(const protocol::Json& root,
                                          const std::filesystem::path& file,
                                          WorkerContext& context) {
  const protocol::DocumentSource source(Place(root), {}, context.limits);
  std::vector<std::string> frames;
  JobAssets assets(context, file);
  renderDiffInputs(context, source, assets, [&](const DiffInput& input) {
    frames.push_back(renderer::encodeImage(input.frame.image, {}));
    return true;
  });
  return frames;
}

std::filesystem::path pathOfPeer(const TestCase& test, const protocol::Json& peer) {
  return test.document.parent_path() / peer.string();
}

std::string stillImageOf(std::string_view file, const Limits& limits) {
  const DiffInput image = decodeDiffInput(file, limits);
  if (!image.animated) return renderer::encodeImage(image.frame.image, {});
  throw Error(ErrorCode::UnsupportedFormat,
              "it is an animated image; name a still one, or the document that makes it");
}

// The frames of what `sameAs` or `differsFrom` holds or names.
std::vector<std::string> framesOfPeer(const TestCase& test, const protocol::Json& peer,
                                      WorkerContext& context) {
  if (peer.kind() == protocol::Json::Kind::Object)
    return framesOfDocument(peer, test.document, context);
  const std::filesystem::path path = pathOfPeer(test, peer);
  try {
    if (std::error_code ignored; std::filesystem::equivalent(path, test.document, ignored)) {
      throw Error(ErrorCode::InvalidValue, "it is the test itself; name another document");
    }
    const std::string file = readFile(std::filesystem::absolute(path), context.limits.maxBody);
    if (!isDocument(file)) return {stillImageOf(file, context.limits)};
    return framesOfDocument(protocol::JsonTree(file, context.limits).root(), path, context);
  } catch (const Error& error) {
    const std::string place = error.pointer.empty() ? "" : " at " + error.pointer;
    throw Error(error.code, fmt::format("in {}{}: {}", quote(peer.string()), place, error.detail),
                peer.pointer());
  }
}

std::string nameOfPeer(const protocol::Json& peer) {
  return peer.kind() == protocol::Json::Kind::Object ? peer.pointer() : quote(peer.string());
}

// One test, a frame at a time.
class GoldenTest {
 public:
  GoldenTest(const TestCase& test, const protocol::DocumentSource& source,
             const TestOptions& options, WorkerContext& context)
      : test_(test),
        source_(source),
        document_(source.document()),
        options_(options),
        context_(context),
        // More tolerance would make it harder to differ.
        tolerances_(widened(document_.expect.tolerances,
                            document_.expect.differsFrom ? protocol::Tolerances{} : options.least)),
        peer_(document_.expect.sameAs ? document_.expect.sameAs : document_.expect.differsFrom),
        outcome_{test.name} {}

  TestOutcome run() {
    if (peer_) peerFrames_ = framesOfPeer(test_, *peer_, context_);
    JobAssets assets(context_, test_.document);
    renderDiffInputs(context_, source_, assets, [&](const DiffInput& actual) {
      checkFrame(actual);
      return true;
    });
    if (peer_) concludeWithPeer();
    writeGoldens();
    if (!peer_ && document_.frames) settleLaterGoldens();
    if (!outcome_.problems.empty()) outcome_.verdict = Verdict::Failed;
    return std::move(outcome_);
  }

 private:
  size_t frameIndex() const { return outcome_.frames.size() - 1; }
  FrameOutcome& frame() { return outcome_.frames.back(); }

  void fail(Finding problem) {
    if (document_.frames) problem.headline.insert(0, fmt::format("frame {}: ", frameIndex()));
    outcome_.problems.push_back(std::move(problem));
  }

  void checkFrame(const DiffInput& actual) {
    outcome_.frames.push_back({toJson(actual.frame.stats)});
    for (const Warning& warning : actual.frame.warnings) {
      if (warned_.emplace(warning.code, warning.pointer).second) {
        outcome_.notes.push_back(toLine(warning));
      }
    }
    peer_ ? checkAgainstPeer(actual) : checkAgainstGolden(actual);
    if (!document_.expect.stats.empty()) checkBudgets();
  }

  void checkBudgets() {
    const auto stats = nlohmann::json::parse(frame().stats);
    for (const auto& [path, min, max] : document_.expect.stats) {
      const int64_t count = stats.value(nlohmann::json::json_pointer(path), int64_t{0});
      if (count >= min && count <= max) continue;
      const std::string_view bound = count < min ? "at least" : "at most";
      fail({fmt::format("{} is {}; the budget is {} {}", path.substr(1), count, bound,
                        std::clamp(count, min, max))});
    }
  }

  Diff compareWith(const DiffInput& expected, const DiffInput& actual) {
    Diff difference = diffDiffInputs(expected, actual, tolerances_, context_.limits);
    difference.firstFrameOnly = false;
    frame().diff = toJson(difference);
    return difference;
  }

  void checkAgainstPeer(const DiffInput& actual) {
    if (frameIndex() >= peerFrames_.size()) return;
    if (peer_->kind() == protocol::Json::Kind::String &&
        isGoldenName(std::string(peer_->string()))) {
      frame().golden = pathOfPeer(test_, *peer_).lexically_normal();
    }
    const DiffInput expected = decodeDiffInput(peerFrames_[frameIndex()], context_.limits);
    const Diff difference = compareWith(expected, actual);
    if (difference.comparison.match) {
      if (document_.expect.differsFrom && frameIndex() == 0) addPictures(actual);
      return;
    }
    differedFromPeer_ = true;
    if (document_.expect.differsFrom) return;
    Finding problem = describe(difference);
    problem.headline.insert(0, fmt::format("not the same as {}: ", nameOfPeer(*peer_)));
    fail(std::move(problem));
    addPictures(actual, &expected, &difference);
  }

  void concludeWithPeer() {
    const bool sameLength = peerFrames_.size() == outcome_.frames.size();
    const std::string peer = nameOfPeer(*peer_);
    if (document_.expect.sameAs && !sameLength) {
      outcome_.problems.push_back(
          {fmt::format("the test has {}, but {} has {}", countOf(outcome_.frames.size(), "frame"),
                       peer, peerFrames_.size())});
    }
    if (!document_.expect.differsFrom) return;
    if (differedFromPeer_ || !sameLength) return outcome_.frames.front().pictures.clear();
    outcome_.problems.push_back({fmt::format("it should differ from {}, but matches it", peer)});
  }

  void checkAgainstGolden(const DiffInput& actual) {
    frame().golden =
        test_.goldenPath(document_.frames ? std::optional(frameIndex()) : std::nullopt);
    const std::optional<DiffInput> golden = readGolden();
    if (golden) {
      const Diff difference = compareWith(*golden, actual);
      if (difference.comparison.match) return;
      addPictures(actual, &*golden, &difference);
      Finding problem = describe(difference);
      if (!golden->receipt) problem.details.emplace_back("the golden has no receipt to say why");
      if (!options_.update) fail(std::move(problem));
    } else {
      addPictures(actual);
    }
    if (!options_.update) return;
    const std::string png =
        renderer::encodeImage(actual.frame.image, {.compression = protocol::Compression::Small});
    newGoldens_.emplace_back(frame().golden, withReceipt(png, *actual.receipt));
  }

  // Absent if it is missing or is no image, which --update mends.
  std::optional<DiffInput> readGolden() {
    const std::string& path = frame().golden;
    try {
      return decodeDiffInput(readFile(path, INT32_MAX), context_.limits);
    } catch (const Error& error) {
      const bool missing = error.code == ErrorCode::NotFound;
      const bool damaged =
          error.code == ErrorCode::InvalidAsset || error.code == ErrorCode::UnsupportedFormat;
      if (!missing && !damaged) throw;
      if (options_.update) return std::nullopt;
      fail({missing ? fmt::format("the golden {} is missing; --update writes it", path)
                    : fmt::format("the golden {} cannot be read: {}", path, error.detail)});
      return std::nullopt;
    }
  }

  void addPictures(const DiffInput& actual, const DiffInput* expected = nullptr,
                   const Diff* difference = nullptr) {
    if (!options_.pictures || ++picturedFrames_ > kMostPicturedFrames) return;
    NamedValues& pictures = frame().pictures;
    pictures.emplace_back("actual", renderer::encodeImage(actual.frame.image, {}));
    if (expected == nullptr) return;
    pictures.emplace_back("expected", renderer::encodeImage(expected->frame.image, {}));
    pictures.emplace_back("diff", encodeDiffPicture(*expected, actual, *difference));
  }

  void writeGoldens() {
    if (newGoldens_.empty()) return;
    FileBatch files;
    for (const auto& [path, png] : newGoldens_) files.write(path, png);
    files.commit();
    outcome_.verdict = Verdict::Updated;
    const size_t others = newGoldens_.size() - 1;
    outcome_.notes.push_back("wrote " + newGoldens_.front().first +
                             (others > 0 ? " and " + countOf(others, "more frame") : ""));
  }

  // Those of frames that the document no longer has fail it, until an update removes them.
  void settleLaterGoldens() {
    const size_t count = outcome_.frames.size();
    size_t end = count;
    while (std::filesystem::exists(test_.goldenPath(end))) ++end;
    if (end == count) return;
    if (!options_.update) {
      outcome_.problems.push_back(
          {fmt::format("the test has {}, but its goldens have {}", countOf(count, "frame"), end)});
      return;
    }
    for (size_t index = count; index < end; ++index) {
      const std::string path = test_.goldenPath(index);
      if (std::error_code failure; !std::filesystem::remove(path, failure) && failure) {
        throw Error(ErrorCode::IoFailed,
                    fmt::format("cannot remove {}: {}", quote(path), failure.message()));
      }
    }
    outcome_.verdict = Verdict::Updated;
    outcome_.notes.push_back(fmt::format("removed {} from {} on", countOf(end - count, "golden"),
                                         test_.goldenPath(count)));
  }

  const TestCase& test_;
  const protocol::DocumentSource& source_;
  const protocol::Document& document_;
  const TestOptions& options_;
  WorkerContext& context_;
  protocol::Tolerances tolerances_;
  const protocol::Json* peer_;
  TestOutcome outcome_;
  std::vector<std::string> peerFrames_;
  bool differedFromPeer_ = false;
  NamedValues newGoldens_;
  int picturedFrames_ = 0;
  std::set<std::pair<WarningCode, std::string>> warned_;
};

}  // namespace

TestOutcome runGoldenTest(const TestCase& test, const TestOptions& options,
                          WorkerContext& context) {
  renderer::Stopwatch watch;
  const protocol::DocumentSource source(readFile(test.document, context.limits.maxBody), {},
                                        context.limits);
  TestOutcome outcome = GoldenTest(test, source, options, context).run();
  outcome.seconds = watch.lap() / 1000;
  return outcome;
}

}  // namespace offstage::server
