#include <fmt/core.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>
#include <memory>

#include "server/cli/command.hpp"
#include "server/cli/destination.hpp"
#include "server/cli/flags.hpp"
#include "server/jobs/files.hpp"
#include "server/jobs/job.hpp"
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

std::filesystem::path assetFolderFor(const std::string& document, const RenderingFlags& flags) {
  if (!flags.assets.empty()) return flags.assets;
  return std::filesystem::absolute(document).parent_path();
}

// Returns the frames' stats, a line for each.
std::string renderToFile(Studio& studio, const std::string& document, const RenderFlags& flags,
                         const Destination& destination) {
  const std::string text = readFile(document, studio.limits.maxBody);
  AssetFolder assets = studio.assetsIn(assetFolderFor(document, flags.rendering));
  const RenderResult result = renderText(studio, text, assets, {.format = destination.format()});
  for (const Warning& warning : result.warnings) report(warning, shownName(document));
  writeFile(destination.pathFor(document, result.format), result.frames.front().image);

  std::string stats;
  for (const EncodedFrame& frame : result.frames) stats += toJson(frame.stats) + '\n';
  return stats;
}

ExitStatus runRender(const RenderFlags& flags) {
  const Destination destination(flags.output, flags.documents);
  refuseClashes(flags);
  Studio studio(flags.rendering.deviceWithThreads(rasteriserThreads(usableCores(), 1)),
                flags.rendering.limits);

  ExitStatus worst = ExitStatus::Success;
  std::string stats;
  for (const std::string& document : flags.documents) {
    try {
      stats += renderToFile(studio, document, flags, destination);
    } catch (const std::exception&) {
      worst = std::max(worst, report(currentError(), shownName(document)));
    }
  }
  // With a document missing, the lines could not be matched to the others.
  if (worst == ExitStatus::Success && !flags.stats.empty()) writeFile(flags.stats, stats);
  return worst;
}

}  // namespace

Command defineRender(CLI::App& app) {
  app.description("Render documents to image files, with no server");
  app.footer(
      "Without --assets, `src` paths are read from each document's own folder.\n\n"
      "Examples:\n"
      "  offstage render card.json -o card.png --stats -\n"
      "  offstage render cards/*.json -o pictures/");
  const auto flags = std::make_shared<RenderFlags>();
  app.add_option("DOC", flags->documents, "JSON documents; - is standard input")
      ->type_name("FILE")
      ->required();
  app.add_option("-o,--output", flags->output,
                 "A file, whose extension sets the format; a folder; or - for standard output")
      ->type_name("PATH")
      ->required();
  app.add_option("--stats", flags->stats, "Write the draw stats here, a line of JSON a frame")
      ->type_name("FILE");
  flags->rendering.addTo(app);
  return [flags] { return runRender(*flags); };
}

}  // namespace offstage
