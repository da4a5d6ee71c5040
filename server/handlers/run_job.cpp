#include "server/handlers/run_job.hpp"

#include "renderer/engine.hpp"
#include "server/context/job_assets.hpp"
#include "server/handlers/diff_job.hpp"
#include "server/handlers/render_reply.hpp"
#include "server/handlers/sheet_reply.hpp"
#include "server/handlers/shelf_jobs.hpp"
#include "server/handlers/template_jobs.hpp"

namespace offstage::server {
namespace {

Reply runRenderJob(const Job& job, WorkerContext& context) {
  const ReplyForm form = readReplyForm(job.query);
  JobAssets assets(context);
  std::string_view document = job.body;
  if (isFormData(job.contentType)) {
    FormData uploads(job.contentType, job.body);
    document = uploads.require("document");
    assets.attach(std::move(uploads));
  }
  return renderReply(context.engine.render(document, assets, form.options()), form);
}

}  // namespace

Reply runJob(const Job& job, WorkerContext& context) {
  try {
    switch (job.kind) {
      case JobKind::Render:
        return runRenderJob(job, context);
      case JobKind::Diff:
        return runDiffJob(job, context);
      case JobKind::Sheet:
        return makeSheetReply(job, context);
      case JobKind::PutAsset:
        return putAsset(job, context.store);
      case JobKind::GetAsset:
        return getAsset(job, context.store);
      case JobKind::DeleteAsset:
        return deleteFromShelf(job, context.store, Shelf::Assets);
      case JobKind::ListAssets:
        return listShelf(job, context.store, Shelf::Assets);
      case JobKind::PutTemplate:
        return putTemplate(job, context);
      case JobKind::GetTemplate:
        return getTemplate(job, context.store);
      case JobKind::DeleteTemplate:
        return deleteFromShelf(job, context.store, Shelf::Templates);
      case JobKind::ListTemplates:
        return listShelf(job, context.store, Shelf::Templates);
      case JobKind::RenderPostedParams:
        return renderPostedParams(job, context);
      case JobKind::RenderTemplateUrl:
        return renderTemplateUrl(job, context);
    }
    throw Error(ErrorCode::Internal, "unknown kind of job");
  } catch (const std::exception&) {
    return problemReply(currentError());
  }
}

}  // namespace offstage::server
