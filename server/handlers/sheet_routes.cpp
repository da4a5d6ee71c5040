#include <fmt/core.h>

#include "protocol/sheet/sheet_job.hpp"
#include "renderer/support/stopwatch.hpp"
#include "server/base/files/zip_archive.hpp"
#include "server/context/job_assets.hpp"
#include "server/handlers/render_reply.hpp"
#include "server/handlers/routes.hpp"
#include "server/sheets/serial_executor.hpp"

namespace offstage::server {
namespace {

// The whole job has the allowance of one render.
Reply postSheet(const Job& job, WorkerContext& context) {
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
  assets.expect(tree.root());

  const int64_t maxWork = context.limits.maxWork;
  renderer::WorkMeter work(maxWork, maxWork, context.engine.terms().quickWork);
  SerialSheetExecutor executor(context.engine, assets, context.limits, work);
  auto [sheet, files] = makeSheet(asked, context.limits, work, executor);
  renderer::Stopwatch watch;
  if (!sheet.warnings.empty()) {
    files.push_back({sheet.options.name + ".warnings.json", warningsJson(sheet.warnings) + '\n'});
  }
  Reply reply = contentReply("application/zip", zipArchive(std::move(files)));
  context.timeSpent.encode += executor.encodingMs() + watch.lap();
  reply.headers.emplace_back("Offstage-Warnings", std::to_string(sheet.warnings.size()));
  return reply;
}

Reply getSheetSchema(const ServerStatus& /*server*/) {
  return contentReply("application/schema+json", std::string(protocol::sheetJobSchema()));
}

constexpr std::array kSheetRoutes{
    Route{"POST", "/v1/sheets", postSheet},
    Route{"GET", "/v1/sheets/schema", getSheetSchema},
};

}  // namespace

Routes sheetRoutes() { return kSheetRoutes; }

}  // namespace offstage::server
