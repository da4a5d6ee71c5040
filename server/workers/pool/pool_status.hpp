#pragma once

#include <array>
#include <cstdint>

#include "server/context/usage.hpp"
#include "server/remote/download_counts.hpp"

namespace offstage::server {

// Why a worker had to be replaced.
enum class WorkerEnding { Crash, Deadline, Memory, ClientLeft, IdleMemory, Device, NotQuick };
constexpr std::array kWorkerEndingNames{"crash",       "deadline", "memory",   "client_left",
                                        "idle_memory", "device",   "not_quick"};

// The pool as it is now, and its totals since the server started.
struct PoolStatus {
  int64_t running = 0;
  int64_t busy = 0;
  int64_t queued = 0;
  int64_t queuedBytes = 0;
  int64_t parked = 0;
  int64_t storeRequests = 0;
  int64_t residentBytes = 0;
  double secondsInQueue = 0;
  std::array<int64_t, kWorkerEndingNames.size()> restarts{};
  Usage usage;
  DownloadCounts downloads;
};

}  // namespace offstage::server
