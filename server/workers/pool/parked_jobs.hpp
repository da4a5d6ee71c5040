#pragma once

#include <list>
#include <map>
#include <optional>
#include <string>

#include "server/workers/pool/job_queue.hpp"

namespace offstage::server {

// The jobs that have left their workers to wait for a remote file. Each origin has its own limit on
// their number, so one that hangs does not shut out the jobs of the others.
class ParkedJobs {
 public:
  ParkedJobs(const PoolSettings& settings, JobQueue& queue) : settings_(settings), queue_(queue) {}

  // Refuses the job if there is no room.
  void add(PendingJob job);
  // Returns to the queue the jobs that can go on.
  void resume();
  // Ends the jobs whose clients have left, and those that are past the deadline.
  void check();

  int64_t size() const { return std::ssize(entries_); }

 private:
  struct Entry {
    PendingJob job;
    std::string origin;
    std::optional<PendingJob::Clock::time_point> readySince;  // When the file that it needs came.
  };

  static bool shouldResume(Entry& entry);
  PendingJob remove(std::list<Entry>::iterator entry);

  const PoolSettings& settings_;
  JobQueue& queue_;
  std::list<Entry> entries_;
  std::map<std::string, int64_t> jobsByOrigin_;
  int64_t bytes_ = 0;
};

}  // namespace offstage::server
