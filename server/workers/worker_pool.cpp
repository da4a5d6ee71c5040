#include "server/workers/worker_pool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <utility>

#include "protocol/base/assert.hpp"
#include "server/base/wording.hpp"
#include "server/workers/job_queue.hpp"
#include "server/workers/worker_limits.hpp"
#include "server/workers/worker_link.hpp"
#include "server/workers/worker_messages.hpp"

namespace offstage::server {

namespace asio = boost::asio;

namespace {

renderer::DeviceInfo deviceIn(const Greeting& greeting) {
  if (const Error* failure = std::get_if<Error>(&greeting)) {
    throw Error(ErrorCode::DeviceUnavailable, detailOf(*failure));
  }
  return std::get<renderer::DeviceInfo>(greeting);
}

}  // namespace

class WorkerPool::Supervisor {
 public:
  Supervisor(asio::io_context& io, PoolSettings settings, JsonLog& log)
      : io_(io),
        log_(log),
        settings_(std::move(settings)),
        queue_(settings_),
        slots_(settings_.workers) {
    for (Slot& slot : slots_) {
      asio::co_spawn(io_, keepWorkerRunning(slot), [](const std::exception_ptr& failure) {
        if (failure) std::rethrow_exception(failure);
      });
    }
  }

  void submit(Job job, Requester requester) {
    if (!queue_.hasRoomFor(job, settings_.workers - std::ranges::count_if(slots_, &Slot::busy))) {
      return requester.done(problemReply(queue_.fullError()));
    }
    queue_.add(std::move(job), std::move(requester));
    dispatch();
    if (!std::exchange(checkScheduled_, true)) scheduleCheck();
  }

  PoolStatus status() const {
    PoolStatus status = totals_;
    status.running = running_;
    status.queued = queue_.size();
    status.queuedBytes = queue_.bytes();
    for (const Slot& slot : slots_) {
      status.busy += slot.busy() ? 1 : 0;
      status.residentBytes += slot.worker ? slot.worker->residentBytes() : 0;
      status.usage.add(slot.usage);
    }
    return status;
  }

  bool ready() const {
    return started_ && (running_ > 0 || std::ranges::any_of(slots_, &Slot::recycling));
  }
  const std::optional<renderer::DeviceInfo>& device() const { return device_; }

 private:
  static constexpr Seconds kStartUpDeadline{60};
  static constexpr std::chrono::milliseconds kFirstBackOff{100};
  static constexpr std::chrono::milliseconds kLongestBackOff{10'000};
  static constexpr std::chrono::milliseconds kCheckInterval{25};
  // Until then, finishing a job that nobody wants is cheaper than starting a worker.
  static constexpr Seconds kTimeToFinishAbandonedJob{1};
  // By then an idle worker has given its freed memory back to the system.
  static constexpr Seconds kIdleBeforeMemoryCheck{2};

  using Clock = std::chrono::steady_clock;

  // A place for one worker, which its replacements take over.
  struct Slot {
    bool busy() const { return requester.done != nullptr; }
    void finish(std::optional<Reply> reply) { std::exchange(requester, {}).done(std::move(reply)); }

    std::shared_ptr<WorkerLink> worker;
    Requester requester;
    Clock::time_point jobStart;
    int jobRetries = 0;
    std::optional<Clock::time_point> idleSince;  // Until its memory has been checked.
    MemoryThresholds replaceAbove;
    bool recycling = false;  // A healthy worker is being replaced, so the next will be up soon.
    Usage usage;
  };

  asio::awaitable<void> keepWorkerRunning(Slot& slot) {
    asio::steady_timer pause(io_);
    for (auto backOff = kFirstBackOff;;) {
      const bool up = co_await start(slot);
      slot.recycling = false;
      if (up) {
        backOff = kFirstBackOff;
        co_await giveJobs(slot);
        onWorkerExit(slot);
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
      device_ = deviceIn(toGreeting(*greeting));
      slot.replaceAbove = memoryThresholdsFor(slot.worker->residentBytes(), settings_);
      co_return true;
    } catch (const Error& error) {
      slot.worker.reset();
      if (!started_) throw;
      log_.write(LogLevel::Error, "cannot replace a worker: " + detailOf(error));
      if (running_ == 0) {
        queue_.failAll({ErrorCode::WorkerDied, "no worker can start; the server's log says why"});
      }
      co_return false;
    }
  }

  // Returns when the worker has gone. It listens to an idle worker too, to see that at once.
  asio::awaitable<void> giveJobs(Slot& slot) {
    if (++running_ == settings_.workers && !std::exchange(started_, true)) {
      log_.write(LogLevel::Info,
                 fmt::format("ready, with {} on {}",
                             running_ == 1 ? "1 worker" : fmt::format("{} workers", running_),
                             device_->renderer));
    }
    for (;;) {
      if (!slot.worker->stopped()) idle_.push_back(&slot);
      dispatch();
      std::optional<Message> message = co_await slot.worker->receive();
      if (!message || !slot.busy()) break;
      slot.idleSince = Clock::now();
      JobResult result = toJobResult(std::move(*message));
      slot.usage = result.usage;
      slot.finish(std::move(result.reply));
      if (result.deviceFailed) {
        slot.worker->stop(WorkerEnding::Device);
      } else if (slot.worker->residentBytes() > slot.replaceAbove.afterJob) {
        slot.worker->stop(WorkerEnding::Memory);
      }
    }
    std::erase(idle_, &slot);
    --running_;
  }

  void onWorkerExit(Slot& slot) {
    const WorkerEnding ending = slot.worker->ending();
    if (ending == WorkerEnding::Crash) retryUnreadJob(slot);
    const Error error = workerExitError(ending, slot.worker->reap(), slot.busy(), settings_);
    ++totals_.restarts.at(static_cast<size_t>(ending));
    totals_.usage.add(std::exchange(slot.usage, {}));
    slot.idleSince.reset();
    if (slot.recycling) {
      return log_.write(LogLevel::Info, "replacing an idle worker to free memory");
    }
    log_.write(LogLevel::Warning, "replacing a worker: " + detailOf(error));
    if (!slot.busy()) return;
    if (ending == WorkerEnding::ClientLeft) return slot.finish(std::nullopt);
    slot.finish(problemReply(error));
  }

  // A process takes a while to die, and may be given a job meanwhile. All workers may die at once,
  // so a job gets a retry for each. One that needs more is itself what kills them.
  void retryUnreadJob(Slot& slot) {
    const Message* unread = slot.worker->unread();
    if (!unread || slot.jobRetries >= settings_.workers) return;
    queue_.putBack(
        {toJob(*unread), std::exchange(slot.requester, {}), Clock::now(), slot.jobRetries + 1});
    dispatch();
  }

  // The worker that finished last goes first: its caches are the warmest.
  void dispatch() {
    while (!idle_.empty()) {
      std::optional<JobQueue::Entry> next = queue_.take();
      if (!next) return;
      Slot& slot = *idle_.back();
      idle_.pop_back();
      OFFSTAGE_ASSERT(slot.worker && !slot.busy());  // Or a client would never be answered.
      slot.requester = std::move(next->requester);
      slot.jobStart = Clock::now();
      slot.jobRetries = next->retries;
      totals_.secondsInQueue += Seconds(slot.jobStart - next->arrival).count();
      slot.worker->expectMessageWithin(settings_.deadline);
      slot.worker->send(toMessage(std::move(next->job)));
    }
  }

  // One timer looks at all jobs while there are any, so a quick job pays nothing for it.
  void scheduleCheck() {
    checkTimer_.expires_after(kCheckInterval);
    checkTimer_.async_wait([this](const boost::system::error_code& cancelled) {
      if (cancelled) return;
      queue_.dropJobsOfClientsThatLeft();
      for (Slot& slot : slots_) {
        if (slot.busy()) checkBusyWorker(slot);
        if (!slot.busy() && slot.idleSince) checkIdleWorker(slot);
      }
      checkScheduled_ = queue_.size() > 0 || std::ranges::any_of(slots_, [](const Slot& slot) {
                          return slot.busy() || slot.idleSince;
                        });
      if (checkScheduled_) scheduleCheck();
    });
  }

  void checkBusyWorker(Slot& slot) const {
    if (slot.worker->residentBytes() > settings_.maxMemory) {
      slot.worker->stop(WorkerEnding::Memory);
    } else if (Clock::now() - slot.jobStart > kTimeToFinishAbandonedJob &&
               slot.requester.hasLeft()) {
      slot.worker->stop(WorkerEnding::ClientLeft);
    }
  }

  // Caches, compiled shaders and the driver's buffers grow, and only a restart frees them all.
  void checkIdleWorker(Slot& slot) {
    if (Clock::now() - *slot.idleSince < kIdleBeforeMemoryCheck) return;
    if (std::ranges::any_of(slots_, &Slot::recycling)) return;
    slot.idleSince.reset();
    if (slot.worker->residentBytes() <= slot.replaceAbove.whenIdle) return;
    std::erase(idle_, &slot);
    slot.recycling = true;
    slot.worker->stop(WorkerEnding::IdleMemory);
  }

  asio::io_context& io_;
  JsonLog& log_;
  const PoolSettings settings_;
  JobQueue queue_;
  std::vector<Slot> slots_;
  std::vector<Slot*> idle_;
  asio::steady_timer checkTimer_{io_};
  bool checkScheduled_ = false;
  PoolStatus totals_;  // Its usage is that of the workers that have gone.
  int running_ = 0;
  bool started_ = false;
  std::optional<renderer::DeviceInfo> device_;
};

WorkerPool::WorkerPool(asio::io_context& io, PoolSettings settings, JsonLog& log)
    : supervisor_(std::make_unique<Supervisor>(io, std::move(settings), log)) {}

WorkerPool::~WorkerPool() = default;

void WorkerPool::submit(Job job, Requester requester) {
  supervisor_->submit(std::move(job), std::move(requester));
}

PoolStatus WorkerPool::status() const { return supervisor_->status(); }

bool WorkerPool::ready() const { return supervisor_->ready(); }

const std::optional<renderer::DeviceInfo>& WorkerPool::device() const {
  return supervisor_->device();
}

}  // namespace offstage::server
