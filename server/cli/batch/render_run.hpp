#pragma once

#include <string>

#include "server/cli/batch/render_batch.hpp"
#include "server/cli/terminal/report.hpp"
#include "server/workers/tasks.hpp"

namespace offstage::server {

// Makes the renders on all cores, writes their files and reports on each. `stats` may be empty.
ExitStatus runBatch(const RenderBatch& batch, const Shard& shard, const TaskSettings& settings,
                    const std::string& stats);

}  // namespace offstage::server
