#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "renderer/device/device_choice.hpp"
#include "server/base/json_log.hpp"
#include "server/handlers/job.hpp"
#include "server/workers/pool_status.hpp"

namespace boost::asio {
class io_context;
}  // namespace boost::asio

namespace offstage::server {

using Seconds = std::chrono::duration<double>;

struct PoolSettings {
  int workers = 1;
  std::vector<std::string> workerArguments;  // What makes this binary a worker.
  Seconds deadline{30};                      // From when a worker takes the job.
  int64_t maxQueue = 256;                    // Jobs that wait for a worker.
  int64_t maxQueueBytes = 256 << 20;
  int64_t maxMemory = int64_t{4} << 30;  // Resident bytes of one worker.
  int64_t maxIdleMemory = 150'000'000;
};

// The status of a job that was dropped. Only the log and the metrics see it.
constexpr int kClientLeftStatus = 499;

// Runs jobs in worker processes, and replaces a worker that dies or passes a limit. All its
// work happens in `io`, on one thread. If the workers cannot start at first, io.run() throws why.
class WorkerPool {
 public:
  // Who waits for a job.
  struct Requester {
    std::function<void(Reply)> done;
    std::function<bool()> hasLeft;
  };

  WorkerPool(boost::asio::io_context& io, PoolSettings settings, JsonLog& log);
  ~WorkerPool();

  // Calls `done` exactly once: with a problem if the queue is full or the worker is lost.
  void submit(Job job, Requester requester);

  // Whether all workers have started once, and at least one is running now.
  bool ready() const;
  // Known once a worker has started.
  const std::optional<renderer::DeviceInfo>& device() const;
  PoolStatus status() const;

 private:
  class Supervisor;
  std::unique_ptr<Supervisor> supervisor_;
};

}  // namespace offstage::server
