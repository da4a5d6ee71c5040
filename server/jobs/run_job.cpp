#include "server/jobs/run_job.hpp"

#include "server/jobs/job_assets.hpp"
#include "server/jobs/render.hpp"
#include "server/jobs/render_reply.hpp"

namespace offstage {
namespace {

Reply runRenderJob(const Job& job, Studio& studio) {
  const ReplyForm form = readReplyForm(job.query);
  JobAssets assets(studio);
  return renderReply(renderText(studio, job.body, assets, form.options()), form);
}

}  // namespace

Reply runJob(const Job& job, Studio& studio) {
  try {
    switch (job.kind) {
      case JobKind::Render:
        return runRenderJob(job, studio);
    }
    throw Error(ErrorCode::Internal, "unknown kind of job");
  } catch (const std::exception&) {
    return problemReply(currentError());
  }
}

}  // namespace offstage
