#include "server/cli/batch/render_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <optional>
#include <unordered_map>

#include "server/base/files/files.hpp"
#include "server/base/files/zip_archive.hpp"
#include "server/base/log.hpp"
#include "server/base/wording.hpp"
#include "server/cli/paths.hpp"
#include "server/cli/terminal/crash_report.hpp"
#include "server/cli/terminal/held_interrupts.hpp"
#include "server/cli/terminal/progress_bar.hpp"

namespace offstage::server {
namespace {

// What one document or row yields.
struct RenderOutput {
  std::vector<NamedFile> files;  // By path.
  std::vector<Warning> warnings;
  std::vector<Stats> stats;  // Of each frame.
};

class RenderRun {
 public:
  RenderRun(const RenderBatch& batch, const Shard& shard, const std::string& statsPath)
      : batch_(batch), share_(batch.shareOf(shard)), statsPath_(statsPath) {}

  ExitStatus run(const TaskSettings& settings) {
    runTasks<RenderOutput>({share_.size(), std::bind_front(&RenderRun::render, this),
                            std::bind_front(&RenderRun::finish, this)},
                           settings);
    progress_.clear();
    if (share_.empty()) logLine(fmt::format("there is no {} to render", batch_.noun()));
    if (failures_ > 1) {
      logLine(fmt::format("{} of {} {}s failed", failures_, share_.size(), batch_.noun()));
    }
    // After a failure, a reader could not tell which line of stats belongs to which render.
    if (failures_ == 0 && !statsPath_.empty()) writeFile(statsPath_, stats_);
    return worst_;
  }

 private:
  // The files of one render, which are put in place together.
  struct Drafts {
    HeldInterrupts interrupts;  // Outlives the files, so that Ctrl-C leaves none.
    FileBatch files;
  };

  std::string nameOf(size_t index) const { return batch_.nameOf(share_[index]); }

  RenderOutput render(size_t index, LazyContext& context) {
    const CrashReport crashReport(share_.size() == 1 ? nameOf(index) : "");
    RenderOutput output;
    RenderSink sink{[&](std::string path, std::string bytes) {
      output.files.push_back({std::move(path), std::move(bytes)});
    }};
    // A lone render runs in this process, so it can write its frames as they come.
    if (share_.size() == 1) {
      sink = {[this](const std::string& path, const std::string& bytes) { draft(0, path, bytes); },
              [this](const renderer::RenderResult& soFar) { showFrames(soFar); }};
    }
    renderer::RenderResult result = batch_.render(share_[index], context.get(), sink);
    output.warnings = std::move(result.warnings);
    for (const renderer::EncodedFrame& frame : result.frames) output.stats.push_back(frame.stats);
    return output;
  }

  void finish(size_t index, TaskResult<RenderOutput> result) {
    try {
      publish(index, result.take());
      drafts_.reset();
    } catch (const std::exception&) {
      progress_.clear();
      drafts_.reset();
      worst_ = std::max(worst_, report(currentError(), nameOf(index)));
      ++failures_;
    }
    if (share_.size() == 1) return;
    const size_t done = index + 1;
    progress_.show(static_cast<double>(done) / static_cast<double>(share_.size()),
                   fmt::format("{} {}/{}", batch_.noun(), done, share_.size()));
  }

  void publish(size_t index, const RenderOutput& output) {
    for (const auto& [path, bytes] : output.files) draft(index, path, bytes);
    for (const Warning& warning : output.warnings) {
      progress_.clear();
      report(warning, nameOf(index));
    }
    if (drafts_) drafts_->files.commit();
    if (statsPath_.empty()) return;
    for (const Stats& frame : output.stats) stats_ += toJson(frame) + '\n';
  }

  void draft(size_t index, const std::string& path, std::string_view bytes) {
    if (path != kNullDevice) claim(index, path);
    // A pipe may keep us waiting, and then Ctrl-C must work at once.
    std::error_code ignored;
    if (path == kStandardStream || std::filesystem::is_other(path, ignored)) {
      progress_.clear();
      return writeFile(path, bytes);
    }
    if (!drafts_) drafts_.emplace();
    drafts_->files.write(path, bytes);
    drafts_->interrupts.throwIfAny();
  }

  // Names are known only as they are made: a.json's frame may be a-0001.json's picture.
  void claim(size_t index, const std::string& path) {
    const auto [owner, isNew] = owners_.emplace(path, index);
    if (isNew && !namesSameFile(path, statsPath_)) return;
    throw Error(ErrorCode::BadRequest,
                fmt::format("two outputs would write {}; the other is {}", quote(path),
                            isNew ? "--stats" : nameOf(owner->second)));
  }

  void showFrames(const renderer::RenderResult& soFar) {
    const int frames = soFar.frameCount.value_or(1);
    progress_.show(static_cast<double>(soFar.frames.size()) / frames,
                   frames > 1 ? fmt::format("frame {}/{}", soFar.frames.size(), frames) : "");
  }

  const RenderBatch& batch_;
  const std::vector<size_t> share_;  // The batch's index for each of ours.
  const std::string& statsPath_;
  ProgressBar progress_;
  std::optional<Drafts> drafts_;
  std::unordered_map<std::string, size_t> owners_;  // By path.
  std::string stats_;                               // A line for each frame.
  size_t failures_ = 0;
  ExitStatus worst_ = ExitStatus::Success;
};

}  // namespace

ExitStatus runBatch(const RenderBatch& batch, const Shard& shard, const TaskSettings& settings,
                    const std::string& stats) {
  return RenderRun(batch, shard, stats).run(settings);
}

}  // namespace offstage::server
