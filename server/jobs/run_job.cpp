#include "server/jobs/run_job.hpp"

#include "server/jobs/diff_job.hpp"
#include "server/jobs/job_assets.hpp"
#include "server/jobs/render.hpp"
#include "server/jobs/render_reply.hpp"
#include "server/jobs/sheet_reply.hpp"
#include "server/jobs/shelf_jobs.hpp"
#include "server/jobs/template_jobs.hpp"

namespace offstage {
namespace {

Reply runRenderJob(const Job& job, Studio& studio) {
  const ReplyForm form = readReplyForm(job.query);
  JobAssets assets(studio);
  std::string_view document = job.body;
  if (isFormData(job.contentType)) {
    FormData uploads(job.contentType, job.body);
    document = uploads.require("document");
    assets.attach(std::move(uploads));
  }
  return renderReply(renderText(studio, document, assets, form.options()), form);
}

}  // namespace

Reply runJob(const Job& job, Studio& studio) {
  try {
    switch (job.kind) {
      case JobKind::Render:
        return runRenderJob(job, studio);
      case JobKind::Diff:
        return runDiffJob(job, studio);
      case JobKind::Sheet:
        return makeSheetReply(job, studio);
      case JobKind::PutAsset:
        return putAsset(job, studio.store);
      case JobKind::GetAsset:
        return getAsset(job, studio.store);
      case JobKind::DeleteAsset:
        return deleteFromShelf(job, studio.store, Shelf::Assets);
      case JobKind::ListAssets:
        return listShelf(job, studio.store, Shelf::Assets);
      case JobKind::PutTemplate:
        return putTemplate(job, studio);
      case JobKind::GetTemplate:
        return getTemplate(job, studio.store);
      case JobKind::DeleteTemplate:
        return deleteFromShelf(job, studio.store, Shelf::Templates);
      case JobKind::ListTemplates:
        return listShelf(job, studio.store, Shelf::Templates);
      case JobKind::RenderPostedParams:
        return renderPostedParams(job, studio);
      case JobKind::RenderTemplateUrl:
        return renderTemplateUrl(job, studio);
    }
    throw Error(ErrorCode::Internal, "unknown kind of job");
  } catch (const std::exception&) {
    return problemReply(currentError());
  }
}

}  // namespace offstage
