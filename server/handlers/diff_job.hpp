#pragma once

#include "server/context/worker_context.hpp"
#include "server/handlers/job.hpp"

namespace offstage::server {

// POST /v1/diff.
Reply runDiffJob(const Job& job, WorkerContext& context);

}  // namespace offstage::server
