#pragma once

#include <string>

#include "server/cli/command.hpp"
#include "server/cli/flags.hpp"
#include "server/cli/render_batch.hpp"

namespace offstage {

// Makes the renders on all cores, writes their files and reports on each. `stats` may be empty.
ExitStatus runBatch(const RenderBatch& batch, const RenderingFlags& flags,
                    const std::string& stats);

}  // namespace offstage
