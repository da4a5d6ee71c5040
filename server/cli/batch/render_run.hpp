#pragma once

#include <string>

#include "server/cli/batch/render_batch.hpp"
#include "server/cli/command.hpp"
#include "server/cli/flags.hpp"

namespace offstage::server {

// Makes the renders on all cores, writes their files and reports on each. `stats` may be empty.
ExitStatus runBatch(const RenderBatch& batch, const RenderingFlags& flags,
                    const std::string& stats);

}  // namespace offstage::server
