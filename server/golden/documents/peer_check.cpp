#include "server/golden/documents/peer_check.hpp"

#include <fmt/core.h>

#include "protocol/base/blame.hpp"
#include "renderer/image/output/encode.hpp"
#include "server/base/files/files.hpp"
#include "server/base/text_values.hpp"
#include "server/context/job_assets.hpp"
#include "server/golden/outcome_parts.hpp"

namespace offstage::server {

PeerCheck::PeerCheck(TestRun& run, WorkerContext& context)
    : run_(run),
      peer_(run.document.expect.peer.value()),
      mustDiffer_(run.document.expect.mustDiffer) {
  if (peer_.path.empty()) {
    renderPeer({peer_.place, {}, run.limits}, run.test.document, context);
    return;
  }
  // The error's own pointer is into the other file, so it becomes part of the message.
  const auto pointAtPeer = [&](Error& error) {
    error.addContext("in " + name() + (error.pointer.empty() ? "" : " at " + error.pointer));
    error.pointer = peer_.place.pointer();
  };
  amendErrors([&] { readPeerFile(context); }, pointAtPeer);
}

std::filesystem::path PeerCheck::path() const {
  return run_.test.document.parent_path() / peer_.path;
}

std::string PeerCheck::name() const {
  return peer_.path.empty() ? peer_.place.pointer() : quote(peer_.path);
}

void PeerCheck::readPeerFile(WorkerContext& context) {
  if (std::error_code ignored; std::filesystem::equivalent(path(), run_.test.document, ignored)) {
    throw Error(ErrorCode::InvalidValue, "it is the test itself; name another document");
  }
  const std::string file = readFile(std::filesystem::absolute(path()), run_.limits.maxBody);
  if (isDocument(file)) return renderPeer({file, {}, run_.limits}, path(), context);
  DiffInput image = decodeDiffInput(file, run_.limits);
  if (image.animated) {
    throw Error(ErrorCode::UnsupportedFormat,
                "it is an animated image; name a still one, or the document that makes it");
  }
  roundAsDrawn(image);
  frames_.push_back(renderer::encodeImage(image.frame.image, {}));
  receipt_ = image.receipt;
}

// `file` is the one that holds the document.
void PeerCheck::renderPeer(const protocol::DocumentSource& source,
                           const std::filesystem::path& file, WorkerContext& context) {
  JobAssets assets(context, file);
  renderDiffInputs(context, source, assets, [&](const DiffInput& input) {
    frames_.push_back(renderer::encodeImage(input.frame.image, {}));
    return true;
  });
}

void PeerCheck::checkFrame(const DiffInput& actual) {
  const size_t index = run_.frameCount() - 1;
  if (index >= frames_.size()) return;
  if (isGoldenName(std::string(peer_.path))) run_.frame().golden = path().lexically_normal();
  const DiffInput expected = decodeDiffInput(frames_[index], run_.limits);
  const Diff difference = run_.compare(expected, actual);
  const bool match = difference.comparison.match;
  if (mustDiffer_) {
    differed_ = differed_ || !match;
    if (match && index == 0) run_.keepPictures(actual);  // Shown only if no frame differs.
    return;
  }
  const bool excused = run_.mayExcuse(receipt_, actual) &&
                       run_.excuse(expected, receipt_->release, actual, difference);
  if (match || excused) return;
  Problem problem = problemOf(difference);
  problem.finding.headline.insert(0, fmt::format("not the same as {}: ", name()));
  run_.failFrame(std::move(problem));
  run_.keepPictures(actual, expected, difference);
}

void PeerCheck::finish() {
  const bool sameLength = frames_.size() == run_.frameCount();
  if (!mustDiffer_) {
    if (sameLength) return;
    run_.fail({Problem::Kind::Frames,
               {fmt::format("the test has {}, but {} has {}", countOf(run_.frameCount(), "frame"),
                            name(), frames_.size())}});
  } else if (differed_ || !sameLength) {
    run_.dropFirstPictures();
  } else {
    run_.fail(
        {Problem::Kind::Same, {fmt::format("it should differ from {}, but matches it", name())}});
  }
}

}  // namespace offstage::server
