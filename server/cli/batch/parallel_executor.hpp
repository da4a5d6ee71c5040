#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <utility>

#include "server/cli/terminal/progress_bar.hpp"
#include "server/sheets/make_sheet.hpp"
#include "server/sheets/sprite_loader.hpp"
#include "server/workers/tasks.hpp"

namespace offstage::server {

using InputFiles = std::set<std::filesystem::path>;

// Loads one sprite, perhaps in another process, and adds the files that it reads to `read`.
using LoadSprite =
    std::function<renderer::LoadedSprite(const SpriteLoader& loader, const protocol::SpriteSource&,
                                         LazyContext& context, InputFiles& read)>;

// Makes a sheet on all cores, with a progress bar. Each sprite has the work limit to itself.
class ParallelSheetExecutor : public SheetExecutor {
 public:
  ParallelSheetExecutor(TaskSettings settings, LoadSprite load)
      : settings_(std::move(settings)), load_(std::move(load)) {}

  void loadSprites(const protocol::SheetJob& job, const SpriteSink& take) override;
  std::vector<std::string> encodePages(const renderer::Sheet& sheet,
                                       std::span<const renderer::PageImage> images) override;

  const InputFiles& filesRead() const { return filesRead_; }

 private:
  TaskSettings settings_;
  LoadSprite load_;
  InputFiles filesRead_;
  ProgressBar progress_;
};

}  // namespace offstage::server
