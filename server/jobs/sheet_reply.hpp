#pragma once

#include "server/jobs/job.hpp"
#include "server/jobs/studio.hpp"

namespace offstage {

// POST /v1/sheets. The whole job has the allowance of one render.
Reply makeSheetReply(const Job& job, Studio& studio);

}  // namespace offstage
