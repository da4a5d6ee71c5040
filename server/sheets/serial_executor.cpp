#include "server/sheets/serial_executor.hpp"

#include "renderer/pack/formats/atlas_files.hpp"
#include "renderer/pack/page_encoder.hpp"
#include "renderer/support/stopwatch.hpp"
#include "server/sheets/sprite_loader.hpp"

namespace offstage::server {

void SerialSheetExecutor::loadSprites(const protocol::SheetJob& job, const SpriteSink& take) {
  const SpriteLoader loader{job.options, limits_, work_};
  for (const protocol::SpriteSource& source : job.sources) {
    take(loader.load(source, engine_, assets_, assets_));
  }
}

std::vector<std::string> SerialSheetExecutor::encodePages(
    const renderer::Sheet& sheet, std::span<const renderer::PageImage> images) {
  // All that is left of the job is charged now, so that a refusal comes before the slow part.
  for (const renderer::PageImage& image : images) {
    work_.charge(renderer::pageWork(sheet, image), "encoding");
  }
  work_.charge(renderer::atlasWork(sheet), "writing atlas files");

  renderer::Stopwatch watch;
  std::vector<std::string> pages;
  pages.reserve(images.size());
  for (const renderer::PageImage& image : images) {
    pages.push_back(renderer::encodePage(sheet, image, work_));
  }
  encodingMs_ += watch.lap();
  return pages;
}

}  // namespace offstage::server
