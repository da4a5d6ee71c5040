#include <fmt/core.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <unordered_set>

#include "server/cli/command.hpp"
#include "server/cli/destination.hpp"
#include "server/cli/flags.hpp"
#include "server/cli/held_interrupts.hpp"
#include "server/cli/progress_bar.hpp"
#include "server/jobs/files.hpp"
#include "server/jobs/job.hpp"
#include "server/jobs/job_assets.hpp"
#include "server/jobs/render.hpp"
#include "server/workers/cores.hpp"

namespace offstage {
namespace {

struct RenderFlags {
  std::vector<std::string> documents;
  std::string output;
  std::string stats;
  RenderingFlags rendering;
};

bool namesSameFile(const std::string& first, const std::string& second) {
  std::error_code ignored;
  return std::filesystem::path(first).lexically_normal() ==
             std::filesystem::path(second).lexically_normal() ||
         std::filesystem::equivalent(first, second, ignored);
}

void refuseClashes(const RenderFlags& flags) {
  if (flags.output == kStandardStream && ::isatty(STDOUT_FILENO)) {
    throw Error(ErrorCode::BadRequest, "-o - would write an image to the terminal; redirect it");
  }
  if (namesSameFile(flags.stats, flags.output) && flags.output != "/dev/null") {
    throw Error(ErrorCode::BadRequest,
                fmt::format("-o and --stats would both write {}", quote(flags.output)));
  }
  for (const std::string& document : flags.documents) {
    if (document == kStandardStream) continue;
    if (namesSameFile(document, flags.output) || namesSameFile(document, flags.stats)) {
      throw Error(ErrorCode::BadRequest,
                  fmt::format("the output would replace the document {}", quote(document)));
    }
  }
}

std::string shownName(const std::string& document) {
  return document == kStandardStream ? "standard input" : document;
}

// One run of the command, over all its documents.
class RenderRun {
 public:
  RenderRun(const RenderFlags& flags, const Destination& destination)
      : flags_(flags),
        destination_(destination),
        studio_(flags.rendering.deviceWithThreads(rasteriserThreads(usableCores(), 1)),
                flags.rendering.limits, flags.rendering.assets) {}

  ExitStatus run() {
    ExitStatus worst = ExitStatus::Success;
    for (const std::string& document : flags_.documents) {
      try {
        renderDocument(document);
      } catch (const std::exception&) {
        progress_.clear();
        worst = std::max(worst, report(currentError(), shownName(document)));
      }
      ++documentsDone_;
    }
    progress_.clear();
    // With a document missing, the lines could not be matched to the others.
    if (worst == ExitStatus::Success && !flags_.stats.empty()) writeFile(flags_.stats, stats_);
    return worst;
  }

 private:
  void renderDocument(const std::string& document) {
    const std::string text = readFile(document, studio_.limits.maxBody);
    JobAssets assets(studio_, document);
    std::optional<HeldInterrupts> interrupts;  // Outlives the drafts, so that Ctrl-C leaves none.
    FileBatch files;
    RenderOptions options{.format = destination_.format(),
                          .separateFrames = destination_.separatesFrames()};
    options.afterFrame = [&](RenderResult& soFar) {
      showProgress(soFar);
      if (!options.separateFrames) return;
      if (!interrupts) interrupts.emplace();
      writeLatestFrame(document, soFar, files);
      interrupts->throwIfAny();
    };

    const RenderResult result = renderText(studio_, text, assets, options);
    if (!result.warnings.empty()) progress_.clear();
    for (const Warning& warning : result.warnings) report(warning, shownName(document));
    if (!options.separateFrames) {
      files.write(claim(destination_.pathFor(document, result.format)), result.image);
    }
    files.commit();
    for (const EncodedFrame& frame : result.frames) stats_ += toJson(frame.stats) + '\n';
  }

  void writeLatestFrame(const std::string& document, RenderResult& soFar, FileBatch& files) {
    const auto number = soFar.frameCount ? std::optional(soFar.frames.size() - 1) : std::nullopt;
    const std::string image = std::move(soFar.frames.back().image);
    files.write(claim(destination_.pathFor(document, soFar.format, number)), image);
  }

  // Numbered names are known only as they are made: a.json's frame may be a-0001.json's picture.
  std::string claim(std::string path) {
    if (path == "/dev/null") return path;
    if (!claimed_.insert(path).second || namesSameFile(path, flags_.stats)) {
      throw Error(ErrorCode::BadRequest, fmt::format("two outputs would write {}", quote(path)));
    }
    return path;
  }

  void showProgress(const RenderResult& soFar) {
    const size_t documents = flags_.documents.size();
    const int frames = soFar.frameCount.value_or(1);
    std::string caption;
    if (documents > 1) caption = fmt::format("document {}/{}  ", documentsDone_ + 1, documents);
    if (frames > 1) caption += fmt::format("frame {}/{}", soFar.frames.size(), frames);
    const double done = documentsDone_ + static_cast<double>(soFar.frames.size()) / frames;
    progress_.show(done / static_cast<double>(documents), caption);
  }

  const RenderFlags& flags_;
  const Destination& destination_;
  Studio studio_;
  ProgressBar progress_;
  int documentsDone_ = 0;
  std::unordered_set<std::string> claimed_;
  std::string stats_;  // A line for each frame.
};

ExitStatus runRender(const RenderFlags& flags) {
  const Destination destination(flags.output, flags.documents);
  refuseClashes(flags);
  return RenderRun(flags, destination).run();
}

}  // namespace

Command defineRender(CLI::App& app) {
  app.description("Render documents to image files, with no server");
  app.footer(
      "Without --assets, `src` paths are read from each document's own folder.\n\n"
      "Examples:\n"
      "  offstage render card.json -o card.png --stats -\n"
      "  offstage render cards/*.json -o pictures/\n"
      "  offstage render spinner.json -o spinner.png      (frames: an animated PNG)\n"
      "  offstage render spinner.json -o frame-%04d.png   (frames: a file for each)");
  const auto flags = std::make_shared<RenderFlags>();
  app.add_option("DOC", flags->documents, "JSON documents; - is standard input")
      ->type_name("FILE")
      ->required();
  app.add_option("-o,--output", flags->output,
                 "A file, whose extension sets the format and whose %04d numbers frames; "
                 "a folder; or - for standard output")
      ->type_name("PATH")
      ->required();
  app.add_option("--stats", flags->stats, "Write the draw stats here, a line of JSON a frame")
      ->type_name("FILE");
  flags->rendering.addTo(app);
  return [flags] { return runRender(*flags); };
}

}  // namespace offstage
