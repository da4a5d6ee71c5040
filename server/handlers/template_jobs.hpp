#pragma once

#include "server/context/worker_context.hpp"
#include "server/handlers/job.hpp"

namespace offstage::server {

// The routes under /v1/templates.
Reply putTemplate(const Job& job, const WorkerContext& context);
Reply getTemplate(const Job& job, const Store& store);
Reply renderPostedParams(const Job& job, WorkerContext& context);
// The server has checked the URL's signature, and will add Cache-Control.
Reply renderTemplateUrl(const Job& job, WorkerContext& context);

}  // namespace offstage::server
