#pragma once

#include <cstdint>
#include <string_view>

#include "protocol/base/error.hpp"
#include "server/workers/pool/pool_settings.hpp"
#include "server/workers/pool/pool_status.hpp"

namespace offstage::server {

// The resident bytes above which a worker that has no job is replaced.
struct MemoryThresholds {
  int64_t afterJob = 0;
  int64_t whenIdle = 0;
};

// For a new worker that holds `startBytes`. Throws BadRequest if those already pass the limit.
MemoryThresholds memoryThresholdsFor(int64_t startBytes, const PoolSettings& settings);

Error deadlineError(const PoolSettings& settings);
// `cause` is why `jobs` requests of `bytes` in all are waiting.
Error queueFullError(std::string_view cause, int64_t jobs, int64_t bytes,
                     const PoolSettings& settings);
Error queueTimeoutError(const PoolSettings& settings);

// What the log, and the client of its job if it was `busy`, are told of a worker that has gone.
// `exit` is how its process ended.
Error workerExitError(WorkerEnding ending, std::string_view exit, bool busy,
                      const PoolSettings& settings);

}  // namespace offstage::server
