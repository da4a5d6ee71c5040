#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "renderer/pack/sheet_builder.hpp"
#include "server/base/files/zip_archive.hpp"

namespace offstage::server {

// Does the two slow steps of making a sheet. A route does them in its own process, and a command
// on all cores.
class SheetExecutor {
 public:
  using SpriteSink = std::function<void(renderer::LoadedSprite)>;

  virtual ~SheetExecutor() = default;

  // Hands over one sprite for each of the job's sources, in their order.
  virtual void loadSprites(const protocol::SheetJob& job, const SpriteSink& take) = 0;
  // A file for each image, in their order.
  virtual std::vector<std::string> encodePages(const renderer::Sheet& sheet,
                                               std::span<const renderer::PageImage> images) = 0;
};

struct FinishedSheet {
  renderer::Sheet sheet;
  // The pages, as pageImagesOf() lists them, and then the atlases. Written in this order, no atlas
  // is in place before its pages.
  std::vector<NamedFile> files;
};

// Loads the sprites, packs them, and makes the files. The packing is charged to `work`.
FinishedSheet makeSheet(const protocol::SheetJob& job, const Limits& limits,
                        renderer::WorkMeter& work, SheetExecutor& executor);

}  // namespace offstage::server
