#pragma once

#include <memory>

#include "server/handlers/job.hpp"
#include "server/store/store.hpp"
#include "server/workers/pool/pool_settings.hpp"
#include "server/workers/pool/pool_status.hpp"
#include "server/workers/pool/requester.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming)
}  // namespace boost::asio

namespace offstage::server {

// Runs the store's routes on threads of the front process, so that they need no worker. Reads and
// writes have threads and a queue each, and keep the same limits as the workers' jobs.
class StoreJobs {
 public:
  StoreJobs(boost::asio::io_context& io, std::shared_ptr<Store> store,
            const PoolSettings& settings);
  ~StoreJobs();

  // Calls `done` exactly once, in `io`.
  void submit(std::shared_ptr<const Job> job, Requester requester);

  void addTo(PoolStatus& status) const;

 private:
  class Queue;
  std::unique_ptr<Queue> reads_;
  std::unique_ptr<Queue> writes_;
};

}  // namespace offstage::server
