#pragma once

#include "server/jobs/job.hpp"
#include "server/jobs/studio.hpp"

namespace offstage {

// Does what a route asks of a worker. A failure becomes a problem reply.
Reply runJob(const Job& job, Studio& studio);

}  // namespace offstage
