#pragma once

#include "server/jobs/job.hpp"
#include "server/jobs/studio.hpp"

namespace offstage {

// POST /v1/diff.
Reply runDiffJob(const Job& job, Studio& studio);

}  // namespace offstage
