#include <CLI/CLI.hpp>

#include "server/base/files/files.hpp"
#include "server/cli/batch/sheet_run.hpp"
#include "server/cli/command.hpp"
#include "server/cli/flags.hpp"
#include "server/cli/paths.hpp"
#include "server/context/job_assets.hpp"

namespace offstage::server {
namespace {

struct SheetFlags {
  std::string job;
  std::string prefix;
  RenderingFlags rendering;
};

// Where the paths in a job or a document are read from.
std::filesystem::path assetFolderOf(const std::filesystem::path& file, const SheetFlags& flags) {
  const std::filesystem::path& assets = flags.rendering.assets.folder;
  return assets.empty() ? file.parent_path() : assets;
}

// The file that holds the sprite's document, or else the job.
std::filesystem::path fileOfSprite(const protocol::SpriteSource& source, const SheetFlags& flags) {
  if (!source.document || source.document->kind() != protocol::Json::Kind::String) return flags.job;
  const std::filesystem::path file = assetFolderOf(flags.job, flags) / source.document->string();
  std::error_code ignored;
  return std::filesystem::exists(file, ignored) ? file : std::filesystem::path(flags.job);
}

// The assets of a job or a document, which are listed as they are read.
class ListedAssets : public JobAssets {
 public:
  ListedAssets(WorkerContext& context, const std::filesystem::path& file, const SheetFlags& flags,
               InputFiles& list)
      : JobAssets(context, file), base_(assetFolderOf(file, flags)), list_(list) {}

  renderer::AssetPtr read(std::string_view src) override {
    list_.insert(base_ / src);
    return JobAssets::read(src);
  }
  renderer::AssetPtr readBeside(std::string_view owner, std::string_view src) override {
    list_.insert(base_ / src);
    return JobAssets::readBeside(owner, src);
  }

 private:
  std::filesystem::path base_;
  InputFiles& list_;
};

void runSheet(const SheetFlags& flags) {
  const Limits& limits = flags.rendering.limits;
  const protocol::JsonTree tree(readFile(flags.job, limits.maxBody), limits);
  protocol::SheetJob job = protocol::readSheetJob(tree.root(), limits);
  const std::filesystem::path folder = readSheetPrefix(flags.prefix, job.options);
  const auto load = [&](const SpriteLoader& loader, const protocol::SpriteSource& source,
                        LazyContext& lazy, InputFiles& read) {
    WorkerContext& context = lazy.get();
    ListedAssets jobAssets(context, flags.job, flags, read);
    ListedAssets documentAssets(context, fileOfSprite(source, flags), flags, read);
    return loader.load(source, context.engine, jobAssets, documentAssets);
  };
  writeSheet(job, flags.job, folder, flags.rendering.taskSettings(), load);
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
      return report(error, shownName(flags->job));
    }
  };
}

}  // namespace offstage::server
