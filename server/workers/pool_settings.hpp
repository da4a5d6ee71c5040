#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace offstage::server {

using Seconds = std::chrono::duration<double>;

struct PoolSettings {
  int workers = 1;
  std::vector<std::string> workerArguments;  // Those that start this binary as a worker.
  Seconds deadline{30};                      // From when a worker takes the job.
  int64_t maxQueue = 256;                    // Jobs that wait for a worker.
  int64_t maxQueueBytes = 256 << 20;
  int64_t maxMemory = int64_t{4} << 30;  // Resident bytes of one worker.
  int64_t maxIdleMemory = 150'000'000;
};

}  // namespace offstage::server
