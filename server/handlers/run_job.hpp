#pragma once

#include "server/context/worker_context.hpp"
#include "server/handlers/job.hpp"

namespace offstage::server {

// Does what a route asks of a worker. A failure becomes a problem reply.
Reply runJob(const Job& job, WorkerContext& context);

}  // namespace offstage::server
