#pragma once

#include "server/context/worker_context.hpp"
#include "server/handlers/job.hpp"

namespace offstage::server {

// POST /v1/sheets. The whole job has the allowance of one render.
Reply makeSheetReply(const Job& job, WorkerContext& context);

}  // namespace offstage::server
