#pragma once

#include <optional>

#include "server/workers/pool/pending_job.hpp"
#include "server/workers/pool/worker_link.hpp"
#include "server/workers/worker_messages.hpp"

namespace offstage::server {

// One attempt at a job, on one worker. It answers the worker's questions about remote files.
class RunningJob {
 public:
  // Sends the job. With `mustBeQuick`, it leaves the worker as soon as it turns out to be slow.
  RunningJob(PendingJob job, bool mustBeQuick, WorkerLink& worker, const PoolSettings& settings);

  void takeQuestion(FileQuestion question, Downloads& downloads);
  // Answers an open question, if the file has come or the worker has waited enough.
  void update();

  bool mustBeQuick() const { return mustBeQuick_; }
  void allowToBeSlow() { mustBeQuick_ = false; }
  bool wasNeverRead() const { return !hasAsked_ && worker_.diedBeforeReading(); }
  bool clientHasLeft() const { return job_.requester.hasLeft(); }
  Seconds elapsed() const { return PendingJob::Clock::now() - start_; }

  PendingJob end();

 private:
  Seconds waited() const { return job_.waitedForFiles() - waitedBefore_; }
  Seconds worked() const { return elapsed() - waited(); }
  bool shouldWait() const;

  PendingJob job_;
  bool mustBeQuick_;
  WorkerLink& worker_;
  PendingJob::Clock::time_point start_ = PendingJob::Clock::now();
  Seconds waitedBefore_ = job_.waitedForFiles();
  Seconds timeAllowed_;
  bool hasAsked_ = false;
  std::optional<FileQuestion> question_;
  PendingJob::Clock::time_point askedAt_;
  Seconds idled_{0};  // While earlier questions were open.
};

}  // namespace offstage::server
