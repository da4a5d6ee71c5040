#pragma once

#include <filesystem>
#include <set>

#include "server/cli/flags.hpp"
#include "server/sheets/sprite_loader.hpp"

namespace offstage::server {

// The folder that -o means. It sets `name`, unless it ends in a slash.
std::filesystem::path readSheetPrefix(const std::string& prefix, std::string& name);

CLI::Option* addSheetPrefix(CLI::App& app, std::string& prefix);

// No output may replace one of these.
using InputFiles = std::set<std::filesystem::path>;

// What `pack` and `sheet` share: loads sprites and encodes pages on all cores, writes all the files
// or none, and sums up.
struct SheetRun {
  void run() const;

  const protocol::SheetJob& job;
  const RenderingFlags& rendering;
  std::filesystem::path folder;
  std::string jobFile;
  bool needsStudio = true;
  // Runs in another process, and lists the files that it reads.
  std::function<renderer::LoadedSprite(const SpriteLoader&, const protocol::SpriteSource&,
                                       WorkerContext*, InputFiles&)>
      load;
};

}  // namespace offstage::server
