#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "server/handlers/job.hpp"
#include "server/remote/job_files.hpp"
#include "server/workers/pool/pool_settings.hpp"
#include "server/workers/pool/requester.hpp"

namespace offstage::server {

// A job from its arrival to its answer. It may be given to workers several times on the way.
struct PendingJob {
  using Clock = std::chrono::steady_clock;

  int64_t bytes() const { return std::ssize(job->body); }
  Seconds waitedForFiles() const { return files ? files->waited() : Seconds(0); }
  // Towards the deadline, apart from an attempt that is running.
  Seconds timeUsed() const { return worked + waitedForFiles(); }

  std::shared_ptr<Job> job;
  Requester requester;
  Clock::time_point arrival = Clock::now();
  Seconds queued{0};  // In earlier waits in the queue.
  Seconds worked{0};  // In earlier attempts.
  int retries = 0;    // After workers that died before they read it.
  bool isSlow = false;
  std::optional<Error> failure;     // Ends the job as soon as it has left its worker.
  std::unique_ptr<JobFiles> files;  // Null until it asks for one.
};

}  // namespace offstage::server
