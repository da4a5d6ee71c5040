#include "server/workers/worker_pool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <deque>
#include <utility>

#include "server/jobs/log.hpp"
#include "server/workers/message.hpp"
#include "server/workers/worker_link.hpp"

namespace offstage {

namespace asio = boost::asio;

class WorkerPool::Supervisor {
 public:
  Supervisor(asio::io_context& io, PoolSettings settings)
      : io_(io), settings_(std::move(settings)), slots_(settings_.workers) {
    for (Slot& slot : slots_) {
      asio::co_spawn(io_, keepFilled(slot), [](const std::exception_ptr& failure) {
        if (failure) std::rethrow_exception(failure);
      });
    }
  }

  void submit(Job job, Completion done) {
    const int64_t bytes = std::ssize(job.body);
    if (idle_.empty() && !queueHasRoomFor(bytes)) return done(problemReply(queueFull()));
    queue_.push_back({std::move(job), std::move(done)});
    queuedBytes_ += bytes;
    dispatch();
  }

  bool ready() const { return started_ && running_ > 0; }
  const std::optional<DeviceInfo>& device() const { return device_; }

 private:
  static constexpr Seconds kStartUpDeadline{60};
  static constexpr std::chrono::milliseconds kFirstBackOff{100};
  static constexpr std::chrono::milliseconds kLongestBackOff{10'000};

  struct Waiting {
    Job job;
    Completion done;
  };

  // A place for one worker, which its replacements take over.
  struct Slot {
    std::shared_ptr<WorkerLink> worker;
    Completion done;  // Set while the worker has a job.
  };

  asio::awaitable<void> keepFilled(Slot& slot) {
    asio::steady_timer pause(io_);
    for (auto backOff = kFirstBackOff;;) {
      const bool up = co_await start(slot);
      if (up) {
        backOff = kFirstBackOff;
        co_await feed(slot);
        mourn(slot);
      } else {
        pause.expires_after(backOff);
        backOff = std::min(2 * backOff, kLongestBackOff);
        co_await pause.async_wait(asio::use_awaitable);
      }
    }
  }

  asio::awaitable<bool> start(Slot& slot) {
    try {
      slot.worker = std::make_shared<WorkerLink>(io_, settings_.workerArguments);
      slot.worker->expectMessageWithin(kStartUpDeadline);
      const std::optional<Message> greeting = co_await slot.worker->receive();
      if (!greeting) {
        throw Error(ErrorCode::DeviceUnavailable,
                    fmt::format("a worker {} while starting", slot.worker->reap()));
      }
      device_ = readGreeting(*greeting);
      co_return true;
    } catch (const Error& error) {
      slot.worker.reset();
      if (!started_) throw;
      logLine("cannot replace a worker: " + error.detail);
      if (running_ == 0) abandonQueue();
      co_return false;
    }
  }

  // Returns when the worker has gone. It listens to an idle worker too, to see that at once.
  asio::awaitable<void> feed(Slot& slot) {
    if (++running_ == settings_.workers && !std::exchange(started_, true)) {
      logLine(fmt::format("ready, with {} on {}",
                          running_ == 1 ? "1 worker" : fmt::format("{} workers", running_),
                          device_->renderer));
    }
    for (;;) {
      idle_.push_back(&slot);
      dispatch();
      std::optional<Message> message = co_await slot.worker->receive();
      if (!message || !slot.done) break;
      std::exchange(slot.done, nullptr)(toReply(std::move(*message)));
    }
    std::erase(idle_, &slot);
    --running_;
  }

  void mourn(Slot& slot) const {
    const std::string ending = slot.worker->reap();
    const Error error =
        slot.worker->missedDeadline()
            ? Error(ErrorCode::DeadlineExceeded,
                    fmt::format("the job was stopped at the limit of {} s (--timeout)",
                                settings_.deadline.count()))
            : Error(ErrorCode::WorkerDied, fmt::format("the worker {}", ending));
    logLine("replacing a worker: " + error.detail);
    if (slot.done) std::exchange(slot.done, nullptr)(problemReply(error));
  }

  // The worker that finished last goes first: its caches are the warmest.
  void dispatch() {
    while (!queue_.empty() && !idle_.empty()) {
      Slot& slot = *idle_.back();
      idle_.pop_back();
      Waiting next = takeNext();
      slot.done = std::move(next.done);
      slot.worker->expectMessageWithin(settings_.deadline);
      slot.worker->send(toMessage(std::move(next.job)));
    }
  }

  Waiting takeNext() {
    Waiting next = std::move(queue_.front());
    queue_.pop_front();
    queuedBytes_ -= std::ssize(next.job.body);
    return next;
  }

  void abandonQueue() {
    const Error error(ErrorCode::WorkerDied, "no worker can start; the server's log says why");
    while (!queue_.empty()) takeNext().done(problemReply(error));
  }

  bool queueHasRoomFor(int64_t bytes) const {
    return std::ssize(queue_) < settings_.maxQueue &&
           bytes <= settings_.maxQueueBytes - queuedBytes_;
  }

  Error queueFull() const {
    return {ErrorCode::QueueFull,
            fmt::format("every worker is busy, and {} requests of {} bytes in all are waiting; the "
                        "limits are {} (--max-queue) and {} (--max-queue-bytes)",
                        queue_.size(), queuedBytes_, settings_.maxQueue, settings_.maxQueueBytes)};
  }

  asio::io_context& io_;
  const PoolSettings settings_;
  std::vector<Slot> slots_;
  std::vector<Slot*> idle_;
  std::deque<Waiting> queue_;
  int64_t queuedBytes_ = 0;
  int running_ = 0;
  bool started_ = false;
  std::optional<DeviceInfo> device_;
};

WorkerPool::WorkerPool(asio::io_context& io, PoolSettings settings)
    : supervisor_(std::make_unique<Supervisor>(io, std::move(settings))) {}

WorkerPool::~WorkerPool() = default;

void WorkerPool::submit(Job job, Completion done) {
  supervisor_->submit(std::move(job), std::move(done));
}

bool WorkerPool::ready() const { return supervisor_->ready(); }

const std::optional<DeviceInfo>& WorkerPool::device() const { return supervisor_->device(); }

}  // namespace offstage
