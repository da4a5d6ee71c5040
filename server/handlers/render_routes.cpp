#include "server/context/job_assets.hpp"
#include "server/handlers/render_reply.hpp"
#include "server/handlers/routes.hpp"

namespace offstage::server {

namespace {

Reply postRender(const Job& job, WorkerContext& context) {
  const ReplyFormat format = readReplyFormat(job.query);
  JobAssets assets(context);
  std::string_view document = job.body;
  if (isFormData(job.contentType)) {
    FormData uploads(job.contentType, job.body);
    document = uploads.require("document");
    assets.attach(std::move(uploads));
  }
  return renderReply(context.engine.render(document, assets, format.options(job.accept)), format);
}

constexpr std::array kRenderRoutes{
    Route{"POST", "/v1/render", postRender},
};

}  // namespace

Routes renderRoutes() { return kRenderRoutes; }

}  // namespace offstage::server
