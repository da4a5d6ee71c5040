#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace offstage::server {

using Seconds = std::chrono::duration<double>;

// One timer looks at all jobs while there are any, so a quick job pays nothing for it.
constexpr std::chrono::milliseconds kCheckInterval{25};
constexpr int kStoreThreads = 16;  // For reads, and as many for writes.

struct PoolSettings {
  int workers = 1;
  std::vector<std::string> workerArguments;  // Those that start this binary as a worker.
  Seconds deadline{30};                      // From when a worker takes the job.
  int64_t maxQueue = 256;                    // Jobs that wait for a worker.
  int64_t maxQueueBytes = 256 << 20;
  Seconds queueTimeout = Seconds::max();
  int64_t quickWorkers = 0;  // That slow jobs must leave free.
  Seconds quickTime{0.25};
  int64_t maxMemory = int64_t{4} << 30;  // Resident bytes of one worker.
  int64_t maxIdleMemory = 150'000'000;
};

}  // namespace offstage::server
