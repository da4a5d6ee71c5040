#pragma once

#include <optional>

#include "server/workers/pool/job_queue.hpp"
#include "server/workers/pool/parked_jobs.hpp"
#include "server/workers/pool/running_job.hpp"

namespace offstage::server {

// Decides which job a free worker gets, and where a job goes when an attempt at it ends.
class Scheduler {
 public:
  explicit Scheduler(const PoolSettings& settings) : settings_(settings) {}

  void submit(PendingJob job) { queue_.add(std::move(job), settings_.workers - running_); }
  // Gives `worker` a job, if one waits that it may run.
  std::optional<RunningJob> start(WorkerLink& worker);
  void finish(RunningJob attempt, JobResult::Ending ending, Reply reply);
  // Its worker has gone.
  void lose(RunningJob attempt, WorkerEnding ending, const Error& error);
  // False if the job had to be quick and has run for too long, so that it must leave its worker.
  bool mayGoOn(RunningJob& attempt);

  // To be called when a download may have ended.
  void resume() { parked_.resume(); }
  // Ends the waiting jobs that are past a time limit, or whose clients have left.
  void check();
  void failQueued(const Error& error) { queue_.failAll(error); }

  bool hasJobs() const { return running_ + queue_.size() + parked_.size() > 0; }
  void addTo(PoolStatus& status) const;

 private:
  PendingJob end(RunningJob& attempt);
  void queueAsSlow(PendingJob job);
  // Every running job that is allowed to be slow takes a place.
  int64_t placesForSlowJobs() const {
    return settings_.workers - settings_.quickWorkers - (running_ - runningAsQuick_);
  }

  const PoolSettings& settings_;
  JobQueue queue_{settings_};
  ParkedJobs parked_{settings_, queue_};
  int64_t running_ = 0;
  int64_t runningAsQuick_ = 0;
};

}  // namespace offstage::server
