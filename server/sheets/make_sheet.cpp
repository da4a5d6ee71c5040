#include "server/sheets/make_sheet.hpp"

#include "protocol/base/assert.hpp"
#include "protocol/base/blame.hpp"
#include "renderer/pack/formats/atlas_files.hpp"
#include "server/sheets/sprite_errors.hpp"

namespace offstage::server {

FinishedSheet makeSheet(const protocol::SheetJob& job, const Limits& limits,
                        renderer::WorkMeter& work, SheetExecutor& executor) {
  renderer::SheetBuilder builder(job.options, limits);
  size_t loaded = 0;
  executor.loadSprites(job, [&](renderer::LoadedSprite sprite) {
    const protocol::SpriteSource& source = job.sources.at(loaded++);
    blame(placeOf(source), [&] { builder.add(source, std::move(sprite)); });
  });
  OFFSTAGE_ASSERT(loaded == job.sources.size());
  FinishedSheet finished{builder.finish(work)};

  const std::vector<renderer::PageImage> images = renderer::pageImagesOf(finished.sheet);
  std::vector<std::string> pages = executor.encodePages(finished.sheet, images);
  OFFSTAGE_ASSERT(pages.size() == images.size());
  for (size_t index = 0; index < images.size(); ++index) {
    finished.files.push_back({images[index].file, std::move(pages[index])});
  }
  for (renderer::AtlasFile& atlas : renderer::atlasFilesOf(finished.sheet)) {
    finished.files.push_back({atlas.name, std::move(atlas.text)});
  }
  return finished;
}

}  // namespace offstage::server
