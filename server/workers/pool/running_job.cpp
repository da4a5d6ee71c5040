#include "server/workers/pool/running_job.hpp"

#include <algorithm>
#include <utility>

namespace offstage::server {

RunningJob::RunningJob(PendingJob job, bool mustBeQuick, WorkerLink& worker,
                       const PoolSettings& settings)
    : job_(std::move(job)),
      mustBeQuick_(mustBeQuick),
      worker_(worker),
      timeAllowed_(settings.deadline - job_.timeUsed()) {
  constexpr double kWorkInASecond = 2e8;  // See WorkMeter.
  renderer::JobTerms terms{.waitedMs = 1000 * waitedBefore_.count()};
  if (mustBeQuick) terms.quickWork = kWorkInASecond * settings.quickTime.count();
  worker_.expectMessageWithin(timeAllowed_);
  worker_.send(fieldsOfJob(*job_.job, terms), {job_.job, &job_.job->body});
}

void RunningJob::takeQuestion(FileQuestion question, Downloads& downloads) {
  hasAsked_ = true;
  worker_.expectMessageWithin(timeAllowed_ - elapsed());
  if (!job_.files) job_.files = std::make_unique<JobFiles>(downloads);
  for (ExpectedFile& file : std::exchange(question.expected, {})) {
    job_.files->expect(std::move(file));
  }
  question_ = std::move(question);
  askedAt_ = PendingJob::Clock::now();
  update();
}

void RunningJob::update() {
  if (!question_) return;
  const Arrival* arrival = job_.files->ask(question_->file);
  if (arrival == nullptr && shouldWait()) return;
  if (arrival != nullptr && arrival->error && arrival->error->code == ErrorCode::OutOfMemory) {
    job_.failure = std::exchange(arrival, nullptr)->error;
  }
  FileAnswer answer{.isHere = arrival != nullptr};
  std::shared_ptr<const std::string> bytes;
  if (arrival != nullptr) answer.error = arrival->error;
  if (arrival != nullptr && arrival->body) {
    answer.found = {arrival->body->digest, std::ssize(arrival->body->bytes)};
    if (question_->wantsBytes) bytes = {arrival->body, &arrival->body->bytes};
  }
  question_.reset();
  idled_ += PendingJob::Clock::now() - askedAt_;
  worker_.send(toMessage(answer).fields, std::move(bytes));
}

// Leaving the worker throws this attempt's work away. So an attempt that has done much may wait,
// in all for as long as it has worked: files that turn up late then cannot multiply a job's time.
bool RunningJob::shouldWait() const {
  constexpr Seconds kWorkWorthKeeping{0.1};
  const Seconds idle = idled_ + (PendingJob::Clock::now() - askedAt_);
  const Seconds work = elapsed() - idle;
  return !mustBeQuick_ && work > kWorkWorthKeeping && idle < work;
}

PendingJob RunningJob::end() {
  job_.worked += std::max(Seconds(0), worked());
  return std::move(job_);
}

}  // namespace offstage::server
