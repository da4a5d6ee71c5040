#include "server/workers/pool/scheduler.hpp"

#include <utility>

namespace offstage::server {

std::optional<RunningJob> Scheduler::start(WorkerLink& worker) {
  const bool mustBeQuick = placesForSlowJobs() <= 0;
  std::optional<PendingJob> next = queue_.take(!mustBeQuick);
  if (!next) return std::nullopt;
  ++running_;
  runningAsQuick_ += mustBeQuick ? 1 : 0;
  return RunningJob(std::move(*next), mustBeQuick, worker, settings_);
}

void Scheduler::finish(RunningJob attempt, JobResult::Ending ending, Reply reply) {
  PendingJob job = end(attempt);
  if (job.failure) return job.requester.done(problemReply(*job.failure));
  if (ending == JobResult::Ending::NotQuick) return queueAsSlow(std::move(job));
  if (ending == JobResult::Ending::WaitsForFile && job.files) return parked_.add(std::move(job));
  job.requester.done(std::move(reply));
  if (!job.files) return;
  job.files.reset();
  resume();  // Another job may wait for the room that those files took.
}

void Scheduler::lose(RunningJob attempt, WorkerEnding ending, const Error& error) {
  const bool wasNeverRead = ending == WorkerEnding::Crash && attempt.wasNeverRead();
  PendingJob job = end(attempt);
  if (ending == WorkerEnding::NotQuick) return queueAsSlow(std::move(job));
  if (ending == WorkerEnding::ClientLeft) return job.requester.done(std::nullopt);
  // A process takes a while to die, and may be given a job meanwhile. All workers may die at once,
  // so a job gets a retry for each. One that needs more is itself what kills them.
  if (wasNeverRead && job.retries++ < settings_.workers) return queue_.putBack(std::move(job));
  job.requester.done(problemReply(error));
}

// Estimates of work miss some things, so a job that must be quick is also timed.
bool Scheduler::mayGoOn(RunningJob& attempt) {
  constexpr double kMostQuickTimes = 4;
  if (!attempt.mustBeQuick() || attempt.elapsed() <= kMostQuickTimes * settings_.quickTime) {
    return true;
  }
  if (placesForSlowJobs() <= 0) return false;
  attempt.allowToBeSlow();
  --runningAsQuick_;
  return true;
}

void Scheduler::check() {
  queue_.check();
  parked_.check();
}

void Scheduler::addTo(PoolStatus& status) const {
  status.busy = running_;
  status.queued = queue_.size();
  status.queuedBytes = queue_.bytes();
  status.secondsInQueue = queue_.timeSpent().count();
  status.parked = parked_.size();
}

PendingJob Scheduler::end(RunningJob& attempt) {
  --running_;
  runningAsQuick_ -= attempt.mustBeQuick() ? 1 : 0;
  return attempt.end();
}

void Scheduler::queueAsSlow(PendingJob job) {
  job.isSlow = true;
  queue_.add(std::move(job), placesForSlowJobs());
}

}  // namespace offstage::server
