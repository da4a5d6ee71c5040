#include "server/handlers/sheet_reply.hpp"

#include <fmt/core.h>

#include "renderer/pack/atlas_files.hpp"
#include "renderer/pack/page_painter.hpp"
#include "renderer/support/stopwatch.hpp"
#include "server/base/zip_archive.hpp"
#include "server/context/job_assets.hpp"
#include "server/handlers/render_reply.hpp"
#include "server/sheets/sprite_loader.hpp"

namespace offstage::server {
namespace {

std::string zipOfSheet(const renderer::Sheet& sheet, renderer::WorkMeter& work) {
  const std::vector<renderer::PageImage> images = renderer::pageImagesOf(sheet);
  for (const renderer::PageImage& image : images)
    work.charge(renderer::pageWork(sheet, image), "encoding");
  work.charge(renderer::atlasWork(sheet), "writing atlas files");
  std::vector<NamedFile> files;
  files.reserve(images.size());
  for (const renderer::PageImage& image : images)
    files.push_back({image.file, renderer::encodePage(sheet, image)});
  for (renderer::AtlasFile& file : renderer::atlasFilesOf(sheet))
    files.push_back({file.name, std::move(file.text)});
  if (!sheet.warnings.empty()) {
    files.push_back({sheet.options.name + ".warnings.json", warningsJson(sheet.warnings) + '\n'});
  }
  return zipArchive(std::move(files));
}

}  // namespace

Reply makeSheetReply(const Job& job, WorkerContext& context) {
  if (!job.query.empty()) {
    throw Error(ErrorCode::BadRequest,
                fmt::format("unknown query parameter {}; a sheet's options go in the job",
                            quote(job.query.front().first)));
  }
  JobAssets assets(context);
  std::string_view text = job.body;
  if (isFormData(job.contentType)) {
    FormData uploads(job.contentType, job.body);
    const bool asDocument = uploads.find("document") && !uploads.find("job");
    text = uploads.require(asDocument ? "document" : "job");
    assets.attach(std::move(uploads));
  }
  const protocol::JsonTree tree(text, context.limits);
  const protocol::SheetJob asked = protocol::readSheetJob(tree.root(), context.limits);

  renderer::WorkMeter work(context.limits.maxWork);
  const SpriteLoader loader{asked.options, context.limits, work};
  renderer::SheetBuilder builder(asked.options, context.limits);
  for (const protocol::SpriteSource& source : asked.sources) {
    addSprite(builder, source, loader.load(source, context, assets, assets));
  }
  const renderer::Sheet sheet = builder.finish(work);
  renderer::Stopwatch watch;
  Reply reply = contentReply("application/zip", zipOfSheet(sheet, work));
  context.timeSpent.encode += watch.lap();
  reply.headers.emplace_back("Offstage-Warnings", std::to_string(sheet.warnings.size()));
  return reply;
}

}  // namespace offstage::server
