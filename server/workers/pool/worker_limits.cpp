#include "server/workers/pool/worker_limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace offstage::server {

MemoryThresholds memoryThresholdsFor(int64_t startBytes, const PoolSettings& settings) {
  if (startBytes >= settings.maxMemory) {
    throw Error(ErrorCode::BadRequest,
                fmt::format("--max-worker-memory is {} bytes, and a new worker already holds {}",
                            settings.maxMemory, startBytes));
  }
  // Each job starts with at least half of the room, so that none is killed for what others left.
  return {.afterJob = std::midpoint(startBytes, settings.maxMemory),
          .whenIdle = std::max(settings.maxIdleMemory, startBytes + startBytes / 4)};
}

Error deadlineError(const PoolSettings& settings) {
  return {ErrorCode::DeadlineExceeded,
          fmt::format("the job was stopped at the limit of {} s (--timeout)",
                      settings.deadline.count())};
}

Error queueFullError(std::string_view cause, int64_t jobs, int64_t bytes,
                     const PoolSettings& settings) {
  return {ErrorCode::QueueFull,
          fmt::format("{}, and {} requests of {} bytes in all are waiting; the limits are {} "
                      "(--max-queue) and {} (--max-queue-bytes)",
                      cause, jobs, bytes, settings.maxQueue, settings.maxQueueBytes)};
}

Error queueTimeoutError(const PoolSettings& settings) {
  return {ErrorCode::QueueFull,
          fmt::format("the request waited for its turn for the limit of {} s (--queue-timeout)",
                      settings.queueTimeout.count())};
}

Error workerExitError(WorkerEnding ending, std::string_view exit, bool busy,
                      const PoolSettings& settings) {
  switch (ending) {
    case WorkerEnding::Deadline:
      return deadlineError(settings);
    case WorkerEnding::Memory:
      return {ErrorCode::OutOfMemory,
              fmt::format("{} the limit of {} bytes (--max-worker-memory)",
                          busy ? "the job was stopped at" : "between jobs it was near",
                          settings.maxMemory)};
    case WorkerEnding::ClientLeft:
      return {ErrorCode::WorkerDied, "the job's client has left"};
    case WorkerEnding::Device:
      return {ErrorCode::DeviceUnavailable, "its device has failed"};
    case WorkerEnding::NotQuick:
      return {ErrorCode::WorkerDied,
              "it is kept for quick jobs, and its job will wait for another"};
    case WorkerEnding::Crash:
    case WorkerEnding::IdleMemory:
      break;
  }
  return {ErrorCode::WorkerDied, fmt::format("the worker {}", exit)};
}

}  // namespace offstage::server
