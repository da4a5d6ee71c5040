#include "server/cli/batch/sheet_run.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "renderer/pack/atlas_files.hpp"
#include "renderer/pack/page_painter.hpp"
#include "server/base/files.hpp"
#include "server/base/text_values.hpp"
#include "server/base/zip_archive.hpp"
#include "server/cli/batch/sprite_transfer.hpp"
#include "server/cli/paths.hpp"
#include "server/cli/terminal/held_interrupts.hpp"
#include "server/cli/terminal/progress_bar.hpp"
#include "server/workers/tasks.hpp"

namespace offstage::server {
namespace {

// How much of the progress bar loading takes up.
constexpr double kLoadingShare = 0.7;

void runSheetTasks(const SheetRun& run, const Tasks& tasks) {
  runTasks(tasks, run.rendering.deviceWithThreads(1), run.rendering.limits, run.rendering.assets);
}

// Small files are read so quickly that a task for each would mostly wait for its next.
size_t sourcesPerTask(size_t sources) {
  return std::clamp<size_t>(sources / (16 * usableCores()), 1, 32);
}

// The name of the parts that end a task's result, each with the path of a file that it read.
constexpr std::string_view kInputPart = "input";

renderer::Sheet loadAndPack(const SheetRun& run, InputFiles& inputs, ProgressBar& progress) {
  const std::vector<protocol::SpriteSource>& sources = run.job.sources;
  const Limits& limits = run.rendering.limits;
  const size_t perTask = sourcesPerTask(sources.size());
  const auto load = [&](size_t task, WorkerContext* context) {
    NamedValues parts;
    InputFiles read;
    for (size_t at = task * perTask; at < std::min(sources.size(), (task + 1) * perTask); ++at) {
      renderer::WorkMeter work(limits.maxWork);
      SpriteLoader loader{run.job.options, limits, work};
      if (sources.size() == 1) {
        loader.afterFrame = [&](double share) {
          progress.show(kLoadingShare * share, "rendering");
        };
      }
      appendSprite(parts, run.load(loader, sources[at], context, read));
    }
    for (const std::filesystem::path& file : read) parts.emplace_back(kInputPart, file);
    return parts;
  };
  Tasks tasks{.count = (sources.size() + perTask - 1) / perTask};
  if (run.needsStudio) {
    tasks.run = [&](size_t task, WorkerContext& context) { return load(task, &context); };
  } else {
    tasks.runWithoutContext = [&](size_t task) { return load(task, nullptr); };
  }
  renderer::SheetBuilder builder(run.job.options, limits);
  size_t done = 0;
  tasks.report = [&](TaskResult result) {
    if (result.error) throw Error(*result.error);
    for (; result.parts.back().first == kInputPart; result.parts.pop_back()) {
      inputs.insert(result.parts.back().second);
    }
    for (renderer::LoadedSprite& sprite : spritesIn(result.parts)) {
      addSprite(builder, sources[done++], std::move(sprite));
    }
    progress.show(kLoadingShare * done / sources.size(),
                  fmt::format("sprite {}/{}", done, sources.size()));
  };
  runSheetTasks(run, tasks);
  renderer::WorkMeter work(limits.maxWork);
  return builder.finish(work);
}

void refuseToReplaceInputs(const SheetRun& run, const InputFiles& inputs,
                           const std::vector<NamedFile>& files) {
  std::set<std::filesystem::path> names;
  for (const NamedFile& file : files) names.insert(file.name);
  for (const std::filesystem::path& input : inputs) {
    if (!names.contains(input.filename()) || !namesSameFile(input, run.folder / input.filename())) {
      continue;
    }
    throw Error(ErrorCode::BadRequest,
                fmt::format("the sheet would replace its input {}; choose another -o",
                            quote(input.native())));
  }
}

// Pages come first, so that no atlas is in place before them.
std::vector<NamedFile> filesOfSheet(const SheetRun& run, const renderer::Sheet& sheet,
                                    ProgressBar& progress) {
  const std::vector<renderer::PageImage> images = renderer::pageImagesOf(sheet);
  std::vector<NamedFile> files;
  Tasks tasks{.count = images.size()};
  tasks.runWithoutContext = [&](size_t index) {
    return NamedValues{{"", renderer::encodePage(sheet, images[index])}};
  };
  tasks.report = [&](TaskResult result) {
    if (result.error) throw Error(*result.error);
    files.push_back({images[result.index].file, std::move(result.parts[0].second)});
    progress.show(std::lerp(kLoadingShare, 1, 1.0 * files.size() / images.size()),
                  fmt::format("page {}/{}", files.size(), images.size()));
  };
  runSheetTasks(run, tasks);
  for (renderer::AtlasFile& file : renderer::atlasFilesOf(sheet))
    files.push_back({file.name, std::move(file.text)});
  return files;
}

void printSummary(const renderer::Sheet& sheet, const std::vector<NamedFile>& files) {
  size_t bytes = 0;
  for (const NamedFile& file : files) bytes += file.bytes.size();
  const std::vector<renderer::PageImage> images = renderer::pageImagesOf(sheet);
  for (size_t index = 0; index < images.size(); ++index) {
    const PixelSize size = sheet.pageSize(images[index].page, images[index].scale);
    fmt::print("{}  {}x{}  {}  {} bytes\n", files[index].name, size.width, size.height,
               countOf(sheet.pages[images[index].page].frames.size(), "frame"),
               files[index].bytes.size());
  }
  fmt::print("{} ({} distinct) and {} on {}, {:.1f}% occupied; {} bytes in {}\n",
             countOf(sheet.frames.size(), "frame"), sheet.pictures.size(),
             countOf(sheet.animations.size(), "animation"), countOf(sheet.pages.size(), "page"),
             100 * sheet.occupancy(), bytes, countOf(files.size(), "file"));
}

}  // namespace

std::filesystem::path readSheetPrefix(const std::string& prefix, std::string& name) {
  if (prefix.empty() || prefix == kStandardStream) {
    throw Error(ErrorCode::BadRequest, "a sheet is several files, so -o takes a path: out/sheet");
  }
  std::filesystem::path path(prefix);
  if (!path.has_filename() || path.filename() == "." || path.filename() == "..") return path;
  const bool hasExtension = path.extension() == ".png" ||
                            std::ranges::count(renderer::kAtlasExtensions, path.extension()) > 0;
  name = hasExtension ? path.stem() : path.filename();
  protocol::checkSheetName(name);
  return path.parent_path();
}

CLI::Option* addSheetPrefix(CLI::App& app, std::string& prefix) {
  return app.add_option("-o,--output", prefix, "out/ui writes out/ui.png, out/ui.json and so on")
      ->type_name("PREFIX")
      ->required();
}

void SheetRun::run() const {
  ProgressBar progress;
  InputFiles inputs{jobFile};
  const renderer::Sheet sheet = loadAndPack(*this, inputs, progress);
  const std::vector<NamedFile> files = filesOfSheet(*this, sheet, progress);
  progress.clear();
  refuseToReplaceInputs(*this, inputs, files);
  for (const Warning& warning : sheet.warnings) report(warning, jobFile);

  const HeldInterrupts interrupts;  // Outlives the drafts, so that Ctrl-C leaves none.
  FileBatch batch;
  for (const NamedFile& file : files) batch.write(folder / file.name, file.bytes);
  batch.commit();
  printSummary(sheet, files);
}

}  // namespace offstage::server
