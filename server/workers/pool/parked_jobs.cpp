#include "server/workers/pool/parked_jobs.hpp"

#include <algorithm>

#include "server/workers/pool/worker_limits.hpp"

namespace offstage::server {

void ParkedJobs::add(PendingJob job) {
  const RemoteFile* awaited = job.files->awaited();
  const std::string origin = awaited != nullptr ? awaited->origin : "";
  int64_t& count = jobsByOrigin_[origin];
  // As many as could be in the workers and the queue.
  const int64_t ahead = count - settings_.workers;
  if (awaited != nullptr && ahead >= 0 &&
      (ahead >= settings_.maxQueue ||
       job.bytes() > std::max<int64_t>(0, settings_.maxQueueBytes - bytes_))) {
    return job.requester.done(problemReply(
        queueFullError("the origin of " + quote(awaited->shown()) + " has not answered", count,
                       bytes_, settings_)));
  }
  ++count;
  bytes_ += job.bytes();
  entries_.push_back({std::move(job), origin});
  if (shouldResume(entries_.back())) queue_.putBack(remove(std::prev(entries_.end())));
}

void ParkedJobs::resume() {
  for (auto next = entries_.begin(); next != entries_.end();) {
    const auto entry = next++;
    if (shouldResume(*entry)) queue_.putBack(remove(entry));
  }
}

void ParkedJobs::check() {
  for (auto next = entries_.begin(); next != entries_.end();) {
    const auto entry = next++;
    if (entry->job.requester.hasLeft()) {
      remove(entry).requester.done(std::nullopt);
    } else if (entry->job.timeUsed() >= settings_.deadline) {
      remove(entry).requester.done(problemReply(deadlineError(settings_)));
    }
  }
}

// Each attempt repeats the work of the last, so the job's other files get a moment to come too.
// Only a moment, since the job may never read them.
bool ParkedJobs::shouldResume(Entry& entry) {
  constexpr Seconds kShortestWaitForOthers{0.02};
  JobFiles& files = *entry.job.files;
  files.update();
  if (files.awaited() != nullptr) return false;
  if (!files.expectsMore()) return true;
  const auto now = PendingJob::Clock::now();
  if (!entry.readySince) entry.readySince = now;
  return now - *entry.readySince >= std::max(kShortestWaitForOthers, entry.job.worked);
}

PendingJob ParkedJobs::remove(std::list<Entry>::iterator entry) {
  PendingJob job = std::move(entry->job);
  --jobsByOrigin_[entry->origin];
  bytes_ -= job.bytes();
  entries_.erase(entry);
  return job;
}

}  // namespace offstage::server
