#pragma once

#include <chrono>
#include <list>
#include <optional>

#include "server/workers/worker_pool.hpp"

namespace offstage::server {

// The jobs that wait for a worker, in order of arrival.
class JobQueue {
 public:
  struct Entry {
    Job job;
    WorkerPool::Requester requester;
    std::chrono::steady_clock::time_point arrival;
    int retries = 0;  // After workers that died before they read it.
  };

  explicit JobQueue(const PoolSettings& settings) : settings_(settings) {}

  // Jobs that `freeWorkers` will take, as soon as those have started, do not count.
  bool hasRoomFor(const Job& job, int64_t freeWorkers) const;
  Error fullError() const;

  void add(Job job, WorkerPool::Requester requester);
  void putBack(Entry entry);
  // The first job whose client still waits.
  std::optional<Entry> take();
  void dropJobsOfClientsThatLeft();
  void failAll(const Error& error);

  int64_t size() const { return std::ssize(entries_); }
  int64_t bytes() const { return bytes_; }

 private:
  bool dropIfClientLeft(const Entry& entry);

  const PoolSettings& settings_;
  std::list<Entry> entries_;
  int64_t bytes_ = 0;
};

}  // namespace offstage::server
