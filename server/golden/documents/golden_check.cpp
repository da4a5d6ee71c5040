#include "server/golden/documents/golden_check.hpp"

#include <fmt/core.h>

#include "renderer/image/output/encode.hpp"
#include "server/base/files/files.hpp"
#include "server/base/text_values.hpp"
#include "server/base/wording.hpp"
#include "server/golden/outcome_parts.hpp"

namespace offstage::server {
namespace {

Problem otherLength(size_t frames, size_t goldens) {
  return {
      Problem::Kind::Frames,
      {fmt::format("the test has {}, but its goldens have {}", countOf(frames, "frame"), goldens)}};
}

}  // namespace

void GoldenCheck::checkFrame(const DiffInput& actual) {
  run_.frame().golden = run_.test.goldenPath(run_.frameNumber());
  const std::optional<DiffInput> golden = readGolden();
  if (!golden) run_.keepPictures(actual);
  if (!run_.options.update) {
    if (golden) checkAgainst(*golden, actual);
  } else if (!golden || needsUpdate(*golden, actual)) {
    const std::string png =
        renderer::encodeImage(actual.frame.image, {.compression = protocol::Compression::Small});
    newGoldens_.push_back({run_.frame().golden, withReceipt(png, actual.receipt.value())});
  }
}

void GoldenCheck::finish() {
  writeNewGoldens();
  if (!missing_.empty()) reportMissingGoldens();
  if (run_.document.frames) checkSurplusGoldens();
}

// Absent if it is missing or is no image. That fails the frame, unless --update will write it.
std::optional<DiffInput> GoldenCheck::readGolden() {
  const std::string& path = run_.frame().golden;
  try {
    return decodeDiffInput(readFile(path, INT32_MAX), run_.limits);
  } catch (const Error& error) {
    const bool missing = error.code == ErrorCode::NotFound;
    const bool damaged =
        error.code == ErrorCode::InvalidAsset || error.code == ErrorCode::UnsupportedFormat;
    if (!missing && !damaged) throw;
    if (run_.options.update) return std::nullopt;
    if (missing) {
      missing_.push_back(run_.frameCount() - 1);
    } else {
      run_.failFrame({Problem::Kind::Unreadable,
                      {fmt::format("the golden {} cannot be read: {}", path, detailOf(error))}});
    }
    return std::nullopt;
  }
}

void GoldenCheck::checkAgainst(const DiffInput& golden, const DiffInput& actual) {
  const Diff difference = run_.compare(golden, actual);
  const bool upgraded = run_.mayExcuse(golden.receipt, actual);
  if (upgraded && run_.excuse(golden, golden.receipt->release, actual, difference)) return;
  if (difference.comparison.match) return;
  Problem problem = problemOf(difference);
  std::vector<std::string>& details = problem.finding.details;
  if (!golden.receipt) details.emplace_back("the golden has no receipt to say why");
  if (upgraded) {
    details.push_back(fmt::format("that is more than --pixelmatch {} allows after an upgrade",
                                  kUpgradePixelmatch));
  }
  run_.failFrame(std::move(problem));
  run_.keepPictures(actual, golden, difference);
}

// An update renews every golden that an upgrade would excuse, even if only for a budget. One that
// needs no excuse keeps its bytes, so that a new release does not rewrite a whole suite.
bool GoldenCheck::needsUpdate(const DiffInput& golden, const DiffInput& actual) {
  const Diff difference = run_.compare(golden, actual);
  if (difference.comparison.match) {
    return run_.missesBudget() && run_.mayExcuse(golden.receipt, actual);
  }
  run_.keepPictures(actual, golden, difference);
  return true;
}

void GoldenCheck::writeNewGoldens() {
  if (newGoldens_.empty()) return;
  FileBatch files;
  for (const auto& [path, png] : newGoldens_) files.write(path, png);
  files.commit();
  const size_t others = newGoldens_.size() - 1;
  run_.noteUpdate("wrote " + newGoldens_.front().path +
                  (others > 0 ? " and " + countOf(others, "more frame") : ""));
}

size_t GoldenCheck::endOfGoldens(size_t first) const {
  while (std::filesystem::exists(run_.test.goldenPath(first))) ++first;
  return first;
}

// Frames that an animation has gained are one problem, and so is a test with no golden at all.
void GoldenCheck::reportMissingGoldens() {
  const size_t count = run_.frameCount();
  const bool animated = run_.document.frames.has_value();
  const auto reportMissing = [&](std::optional<size_t> first, size_t others) {
    const std::string path = run_.test.goldenPath(first);
    run_.fail({Problem::Kind::New,
               {others == 0
                    ? fmt::format("the golden {} is missing; --update writes it", path)
                    : fmt::format(
                          "the golden {} is missing, and so are {} after it; --update writes them",
                          path, others)},
               others == 0 ? first : std::nullopt});
  };
  if (missing_.size() == count) {
    reportMissing(animated ? std::optional<size_t>(0) : std::nullopt, count - 1);
    // It may have been a still and now be an animation, or the reverse.
    const size_t before =
        animated ? std::filesystem::exists(run_.test.goldenPath({})) : endOfGoldens(0);
    if (before > 0 && before != count) run_.fail(otherLength(count, before));
    return;
  }
  size_t stored = count;
  for (; !missing_.empty() && missing_.back() == stored - 1; --stored) missing_.pop_back();
  if (stored < count) run_.fail(otherLength(count, stored));
  for (const size_t frame : missing_) reportMissing(frame, 0);
}

// Goldens of frames that the document no longer has fail it, until an update removes them.
void GoldenCheck::checkSurplusGoldens() {
  const size_t count = run_.frameCount();
  const size_t end = endOfGoldens(count);
  if (end == count) return;
  if (!run_.options.update) {
    return run_.fail(otherLength(count, end));
  }
  for (size_t index = count; index < end; ++index) {
    const std::string path = run_.test.goldenPath(index);
    if (std::error_code failure; !std::filesystem::remove(path, failure) && failure) {
      throw Error(ErrorCode::IoFailed,
                  fmt::format("cannot remove {}: {}", quote(path), failure.message()));
    }
  }
  run_.noteUpdate(fmt::format("removed {} from {} on", countOf(end - count, "golden"),
                              run_.test.goldenPath(count)));
}

}  // namespace offstage::server
