#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <future>
#include <memory>

#include "server/base/files/files.hpp"
#include "server/cli/batch/destination.hpp"
#include "server/cli/command.hpp"
#include "server/cli/flags.hpp"
#include "server/cli/paths.hpp"
#include "server/cli/terminal/crash_report.hpp"
#include "server/context/job_assets.hpp"
#include "server/diff/diff_text.hpp"
#include "server/diff/tolerances.hpp"
#include "server/workers/tasks.hpp"

namespace offstage::server {
namespace {

struct DiffFlags {
  std::string expected;
  std::string actual;
  std::string picture;
  bool json = false;
  protocol::Tolerances tolerances;
  RenderingFlags rendering;
};

void refuseDiffClashes(const DiffFlags& flags) {
  if (flags.expected == kStandardStream && flags.actual == kStandardStream) {
    throw Error(ErrorCode::BadRequest, "only one of EXPECTED and ACTUAL can be standard input");
  }
  if (flags.picture.empty()) return;
  if (flags.picture == kStandardStream && flags.json) {
    throw Error(ErrorCode::BadRequest, "-o - and --json would both write standard output");
  }
  refuseImageOnTerminal(flags.picture);
  for (const std::string& input : {flags.expected, flags.actual}) {
    if (input == kStandardStream || !namesSameFile(input, flags.picture)) continue;
    throw Error(ErrorCode::BadRequest, fmt::format("-o would replace {}", quote(input)));
  }
}

// An image is decoded on a thread of its own. A document waits for get(), since GL stays on one
// thread, and GL is started only for a document.
std::future<DiffInput> openDiffInput(const std::string& path, const Limits& limits,
                                     LazyContext& context) {
  std::string file = readFile(path, limits.maxBody);
  if (!isDocument(file)) {
    return std::async(std::launch::async, decodeDiffInput, std::move(file), limits);
  }
  return std::async(std::launch::deferred, [&, text = std::move(file)] {
    const CrashReport crashReport(shownName(path));
    JobAssets assets(context.get(), path);
    return renderDiffInput(context.get(), text, assets);
  });
}

ExitStatus runDiff(const DiffFlags& flags) {
  refuseDiffClashes(flags);
  protocol::Output output;
  if (!flags.picture.empty()) output.format = Destination(flags.picture, {"diff"}).format();

  const TaskSettings settings = flags.rendering.taskSettings();
  LazyContext context(settings, 1);
  const std::array paths{&flags.expected, &flags.actual};
  std::array<std::future<DiffInput>, 2> opened;
  for (size_t i = 0; i < 2; ++i) opened[i] = openDiffInput(*paths[i], settings.limits, context);
  std::array<DiffInput, 2> inputs;
  for (size_t i = 0; i < 2; ++i) {
    try {
      inputs[i] = opened[i].get();
    } catch (const Error& error) {
      return report(error, shownName(*paths[i]));
    }
    for (const Warning& warning : inputs[i].frame.warnings) report(warning, shownName(*paths[i]));
  }

  auto& [expected, actual] = inputs;
  roundFileAgainstRender(expected, actual);
  const Diff difference = diffPictures(expected, actual, flags.tolerances, flags.rendering.limits);
  if (!flags.picture.empty()) {
    writeFile(flags.picture, encodeDiffPicture(expected, actual, difference, output));
  }
  const std::string text =
      flags.json ? toJson(difference) + '\n' : terminalText(describe(difference));
  writeFile(flags.picture == kStandardStream ? "/dev/stderr" : std::string(kStandardStream), text);
  return difference.comparison.match ? ExitStatus::Success : ExitStatus::Different;
}

}  // namespace

Command defineDiff(CLI::App& app) {
  app.description("Compare two images or documents, and say what changed");
  app.footer(
      "The comparison is exact, alpha included, unless a flag allows more.\n\n"
      "Examples:\n"
      "  offstage diff before.png after.png -o diff.png\n"
      "  offstage diff card.golden.png card.json   (names the drawables that changed)\n"
      "  offstage diff a.png b.png --pixelmatch 0.1 --ignore 0,0,200,40 --json");
  const auto flags = std::make_shared<DiffFlags>();
  app.add_option("EXPECTED", flags->expected, "An image or a document; - is standard input")
      ->type_name("FILE")
      ->required();
  app.add_option("ACTUAL", flags->actual, "The same")->type_name("FILE")->required();
  app.add_option("-o,--output", flags->picture, "Write a picture of the differences here")
      ->type_name("DIFF.png");
  app.add_flag("--json", flags->json, "Print the report as JSON");
  addToleranceFlags(app, flags->tolerances);
  app.add_option_function<std::vector<std::string>>(
         "--ignore",
         [flags](const std::vector<std::string>& rects) {
           for (const auto& rect : rects)
             setTolerance(flags->tolerances, "ignore", "--ignore", rect);
         },
         "A rectangle that is not compared; may be repeated")
      ->type_name("X,Y,W,H")
      ->allow_extra_args(false);
  flags->rendering.addTo(app);
  return [flags] { return runDiff(*flags); };
}

}  // namespace offstage::server
