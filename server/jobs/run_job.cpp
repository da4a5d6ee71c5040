#include "server/jobs/run_job.hpp"

#include "server/jobs/asset_jobs.hpp"
#include "server/jobs/job_assets.hpp"
#include "server/jobs/render.hpp"
#include "server/jobs/render_reply.hpp"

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
      case JobKind::PutAsset:
        return putAsset(job, studio.store);
      case JobKind::GetAsset:
        return getAsset(job, studio.store);
      case JobKind::DeleteAsset:
        return deleteAsset(job, studio.store);
      case JobKind::ListAssets:
        return listAssets(job, studio.store);
    }
    throw Error(ErrorCode::Internal, "unknown kind of job");
  } catch (const std::exception&) {
    return problemReply(currentError());
  }
}

}  // namespace offstage
