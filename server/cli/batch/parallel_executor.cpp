#include "server/cli/batch/parallel_executor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "renderer/pack/page_encoder.hpp"
#include "server/cli/terminal/crash_report.hpp"

namespace offstage::server {
namespace {

// How much of the progress bar loading takes up.
constexpr double kLoadingShare = 0.7;

struct LoadedSprites {
  std::vector<renderer::LoadedSprite> sprites;
  InputFiles read;
};

// Small files are read so quickly that, with a task for each, a process would mostly wait.
size_t sourcesPerTask(size_t sources, size_t cores) {
  return std::clamp<size_t>(sources / (16 * cores), 1, 32);
}

}  // namespace

void ParallelSheetExecutor::loadSprites(const protocol::SheetJob& job, const SpriteSink& take) {
  const size_t count = job.sources.size();
  const size_t perTask = sourcesPerTask(count, settings_.cores);
  const auto endOf = [&](size_t task) { return std::min(count, (task + 1) * perTask); };
  const auto showFrames = [&](double share) { progress_.show(kLoadingShare * share, "rendering"); };
  const auto namesIn = [&](size_t task) {
    const size_t first = task * perTask;
    const std::string name = quote(job.sources[first].name);
    if (endOf(task) == first + 1) return "sprite " + name;
    return fmt::format("one of the sprites {} to {}", name,
                       quote(job.sources[endOf(task) - 1].name));
  };

  const auto load = [&](size_t task, LazyContext& context) {
    const CrashReport crashReport(namesIn(task));
    LoadedSprites loaded;
    for (size_t index = task * perTask; index < endOf(task); ++index) {
      renderer::WorkMeter work(settings_.limits.maxWork);
      SpriteLoader loader{job.options, settings_.limits, work};
      if (count == 1) loader.afterFrame = showFrames;  // A lone task runs in this process.
      loaded.sprites.push_back(load_(loader, job.sources[index], context, loaded.read));
    }
    return loaded;
  };
  const auto collect = [&](size_t task, TaskResult<LoadedSprites> result) {
    if (result.error && result.error->code == ErrorCode::WorkerDied) {
      result.error->addContext(namesIn(task));
    }
    LoadedSprites loaded = result.take();
    filesRead_.merge(loaded.read);
    for (renderer::LoadedSprite& sprite : loaded.sprites) take(std::move(sprite));
    progress_.show(kLoadingShare * endOf(task) / count,
                   fmt::format("sprite {}/{}", endOf(task), count));
  };
  runTasks<LoadedSprites>({(count + perTask - 1) / perTask, load, collect}, settings_);
}

std::vector<std::string> ParallelSheetExecutor::encodePages(
    const renderer::Sheet& sheet, std::span<const renderer::PageImage> images) {
  std::vector<std::string> pages;
  const auto encode = [&](size_t index, LazyContext& /*context*/) {
    renderer::WorkMeter work(INT64_MAX);  // The limits on pages bound it.
    return renderer::encodePage(sheet, images[index], work);
  };
  const auto collect = [&](size_t /*index*/, TaskResult<std::string> result) {
    pages.push_back(result.take());
    progress_.show(std::lerp(kLoadingShare, 1, 1.0 * pages.size() / images.size()),
                   fmt::format("page {}/{}", pages.size(), images.size()));
  };
  runTasks<std::string>({images.size(), encode, collect}, settings_);
  progress_.clear();
  return pages;
}

}  // namespace offstage::server
