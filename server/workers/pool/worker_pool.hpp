#pragma once

#include <memory>
#include <optional>

#include "renderer/device/device_choice.hpp"
#include "server/base/json_log.hpp"
#include "server/handlers/job.hpp"
#include "server/sources/asset_settings.hpp"
#include "server/store/store.hpp"
#include "server/workers/pool/pool_settings.hpp"
#include "server/workers/pool/pool_status.hpp"
#include "server/workers/pool/requester.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming)
}  // namespace boost::asio

namespace offstage::server {

// Runs jobs in worker processes, and replaces a worker that dies or passes a limit. All its
// work happens in `io`, on one thread. If the workers cannot start at first, io.run() throws why.
class WorkerPool {
 public:
  // Jobs get their remote files from `assets` and `store`, up to `maxFileBytes`.
  WorkerPool(boost::asio::io_context& io, PoolSettings settings, JsonLog& log,
             const AssetSettings& assets, int64_t maxFileBytes, std::shared_ptr<const Store> store);
  ~WorkerPool();

  // Calls `done` exactly once: with a problem if the queue is full or the worker is lost.
  void submit(std::shared_ptr<Job> job, Requester requester);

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
