#pragma once

#include <array>
#include <list>
#include <optional>

#include "server/workers/pool/pending_job.hpp"

namespace offstage::server {

// The jobs that wait for a worker, in order of arrival. Those that are known to be slow have limits
// of their own, so that they cannot crowd out the rest.
class JobQueue {
 public:
  explicit JobQueue(const PoolSettings& settings) : settings_(settings) {}

  // Refuses the job if there is no room. Jobs that `freeWorkers` will take, as soon as those have
  // started, do not count.
  void add(PendingJob job, int64_t freeWorkers);
  // A job that has been accepted before.
  void putBack(PendingJob job);
  // The first job whose client still waits.
  std::optional<PendingJob> take(bool slowToo);
  // Ends the jobs whose clients have left, and those that have waited too long.
  void check();
  void failAll(const Error& error);

  int64_t size() const { return std::ssize(entries_); }
  int64_t bytes() const { return loads_[0].bytes + loads_[1].bytes; }
  Seconds timeSpent() const { return timeSpent_; }

 private:
  struct Entry {
    PendingJob job;
    PendingJob::Clock::time_point since;
  };
  struct Load {
    int64_t jobs = 0;
    int64_t bytes = 0;
  };

  Load& loadOf(const PendingJob& job) { return loads_.at(job.isSlow ? 1 : 0); }
  PendingJob remove(std::list<Entry>::iterator entry);

  const PoolSettings& settings_;
  std::list<Entry> entries_;
  std::array<Load, 2> loads_;
  Seconds timeSpent_{0};
};

}  // namespace offstage::server
