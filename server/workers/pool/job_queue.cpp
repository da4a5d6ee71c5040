#include "server/workers/pool/job_queue.hpp"

#include <fmt/core.h>

#include "server/workers/pool/worker_limits.hpp"

namespace offstage::server {

void JobQueue::add(PendingJob job, int64_t freeWorkers) {
  const Load& load = loadOf(job);
  const int64_t ahead = load.jobs - freeWorkers;
  if (ahead < 0 ||
      (ahead < settings_.maxQueue && job.bytes() <= settings_.maxQueueBytes - load.bytes)) {
    return putBack(std::move(job));
  }
  job.requester.done(problemReply(
      queueFullError(job.isSlow ? "every worker for slow jobs is busy" : "every worker is busy",
                     load.jobs, load.bytes, settings_)));
}

void JobQueue::putBack(PendingJob job) {
  Load& load = loadOf(job);
  ++load.jobs;
  load.bytes += job.bytes();
  auto place = entries_.end();
  while (place != entries_.begin() && std::prev(place)->job.arrival > job.arrival) --place;
  entries_.insert(place, {std::move(job), PendingJob::Clock::now()});
}

std::optional<PendingJob> JobQueue::take(bool slowToo) {
  for (auto next = entries_.begin(); next != entries_.end();) {
    const auto entry = next++;
    if (entry->job.isSlow && !slowToo) continue;
    const Seconds stay = PendingJob::Clock::now() - entry->since;
    PendingJob job = remove(entry);
    if (job.requester.hasLeft()) {
      job.requester.done(std::nullopt);
      continue;
    }
    job.queued += stay;
    timeSpent_ += stay;
    return job;
  }
  return std::nullopt;
}

void JobQueue::check() {
  const auto now = PendingJob::Clock::now();
  for (auto next = entries_.begin(); next != entries_.end();) {
    const auto entry = next++;
    if (entry->job.requester.hasLeft()) {
      remove(entry).requester.done(std::nullopt);
    } else if (entry->job.queued + (now - entry->since) > settings_.queueTimeout) {
      remove(entry).requester.done(problemReply(queueTimeoutError(settings_)));
    }
  }
}

void JobQueue::failAll(const Error& error) {
  while (const std::optional<PendingJob> job = take(true)) job->requester.done(problemReply(error));
}

PendingJob JobQueue::remove(std::list<Entry>::iterator entry) {
  PendingJob job = std::move(entry->job);
  entries_.erase(entry);
  Load& load = loadOf(job);
  --load.jobs;
  load.bytes -= job.bytes();
  return job;
}

}  // namespace offstage::server
