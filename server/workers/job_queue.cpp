#include "server/workers/job_queue.hpp"

#include <fmt/core.h>

namespace offstage::server {

bool JobQueue::hasRoomFor(const Job& job, int64_t freeWorkers) const {
  const int64_t ahead = size() - freeWorkers;
  return ahead < 0 ||
         (ahead < settings_.maxQueue && std::ssize(job.body) <= settings_.maxQueueBytes - bytes_);
}

Error JobQueue::fullError() const {
  return {ErrorCode::QueueFull,
          fmt::format("every worker is busy, and {} requests of {} bytes in all are waiting; the "
                      "limits are {} (--max-queue) and {} (--max-queue-bytes)",
                      size(), bytes_, settings_.maxQueue, settings_.maxQueueBytes)};
}

void JobQueue::add(Job job, WorkerPool::Requester requester) {
  bytes_ += std::ssize(job.body);
  entries_.push_back({std::move(job), std::move(requester), std::chrono::steady_clock::now()});
}

void JobQueue::putBack(Entry entry) {
  bytes_ += std::ssize(entry.job.body);
  entries_.push_front(std::move(entry));
}

std::optional<JobQueue::Entry> JobQueue::take() {
  while (!entries_.empty() && dropIfClientLeft(entries_.front())) entries_.pop_front();
  if (entries_.empty()) return std::nullopt;
  Entry first = std::move(entries_.front());
  entries_.pop_front();
  bytes_ -= std::ssize(first.job.body);
  return first;
}

void JobQueue::dropJobsOfClientsThatLeft() {
  entries_.remove_if([this](const Entry& entry) { return dropIfClientLeft(entry); });
}

void JobQueue::failAll(const Error& error) {
  while (const std::optional<Entry> entry = take()) entry->requester.done(problemReply(error));
}

bool JobQueue::dropIfClientLeft(const Entry& entry) {
  if (!entry.requester.hasLeft()) return false;
  bytes_ -= std::ssize(entry.job.body);
  entry.requester.done(std::nullopt);
  return true;
}

}  // namespace offstage::server
