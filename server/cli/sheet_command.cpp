#include <CLI/CLI.hpp>

#include "server/cli/sheet_run.hpp"
#include "server/jobs/files.hpp"
#include "server/jobs/job_assets.hpp"

namespace offstage {
namespace {

struct SheetFlags {
  std::string job;
  std::string prefix;
  RenderingFlags rendering;
};

// Where the sprite's own file is, if it is in the asset folder.
std::optional<std::filesystem::path> fileOfSprite(const SpriteSource& source,
                                                  const SheetFlags& flags) {
  if (source.document && source.document->kind() != Json::Kind::String) return std::nullopt;
  const std::filesystem::path& assets = flags.rendering.assets.folder;
  const std::filesystem::path file =
      (assets.empty() ? std::filesystem::path(flags.job).parent_path() : assets) /
      (source.document ? source.document->string() : source.src);
  std::error_code ignored;
  return std::filesystem::exists(file, ignored) ? std::optional(file) : std::nullopt;
}

void runSheet(const SheetFlags& flags) {
  const Limits& limits = flags.rendering.limits;
  const JsonTree tree(readFile(flags.job, limits.maxBody), limits);
  SheetJob job = readSheetJob(tree.root(), limits);
  SheetRun run{job, flags.rendering, readSheetPrefix(flags.prefix, job.options.name), flags.job};
  run.inputs.emplace_back(flags.job);
  for (const SpriteSource& source : job.sources) {
    if (const auto file = fileOfSprite(source, flags)) run.inputs.push_back(*file);
  }
  run.load = [&](const SpriteLoader& loader, const SpriteSource& source, Studio* studio) {
    JobAssets assets(*studio, flags.job);
    JobAssets documentAssets(*studio, fileOfSprite(source, flags).value_or(flags.job));
    return loader.load(source, *studio, assets, documentAssets);
  };
  run.run();
}

}  // namespace

Command defineSheet(CLI::App& app) {
  app.description("Make a sprite sheet from a job of documents, models and images");
  app.footer(
      "Without --assets, paths in the job are read from its folder, and paths in a document's\n"
      "file from that file's folder.\n\n"
      "Example:\n"
      "  offstage sheet hero.job.json -o out/hero");
  const auto flags = std::make_shared<SheetFlags>();
  app.add_option("JOB", flags->job, "A sheet job; - is standard input")
      ->type_name("FILE")
      ->required();
  addSheetPrefix(app, flags->prefix);
  flags->rendering.addTo(app);
  return [flags] {
    try {
      runSheet(*flags);
      return ExitStatus::Success;
    } catch (const Error& error) {
      return report(error, flags->job);
    }
  };
}

}  // namespace offstage
