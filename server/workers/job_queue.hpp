#pragma once

#include <chrono>
#include <list>
#include <optional>

#include "server/workers/worker_pool.hpp"

namespace offstage {

// The jobs that wait for a worker, in order of arrival.
class JobQueue {
 public:
  struct Entry {
    Job job;
    WorkerPool::Requester requester;
    std::chrono::steady_clock::time_point arrival;
  };

  explicit JobQueue(const PoolSettings& settings) : settings_(settings) {}

  bool hasRoomFor(const Job& job) const;
  Error refusal() const;

  void add(Job job, WorkerPool::Requester requester);
  // The first job whose client still waits.
  std::optional<Entry> take();
  void dropUnwanted();
  void failAll(const Error& error);

  int64_t size() const { return std::ssize(entries_); }
  int64_t bytes() const { return bytes_; }

 private:
  bool dropIfUnwanted(const Entry& entry);

  const PoolSettings& settings_;
  std::list<Entry> entries_;
  int64_t bytes_ = 0;
};

}  // namespace offstage
