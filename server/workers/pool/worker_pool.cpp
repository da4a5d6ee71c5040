#include "server/workers/pool/worker_pool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <utility>

#include "protocol/base/assert.hpp"
#include "server/base/text_values.hpp"
#include "server/base/wording.hpp"
#include "server/workers/pool/loop_waker.hpp"
#include "server/workers/pool/scheduler.hpp"
#include "server/workers/pool/worker_limits.hpp"
#include "server/workers/pool/worker_link.hpp"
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
  Supervisor(asio::io_context& io, PoolSettings settings, JsonLog& log, const AssetSettings& assets,
             int64_t maxFileBytes, std::shared_ptr<const Store> store)
      : io_(io),
        log_(log),
        settings_(std::move(settings)),
        downloads_(
            assets, maxFileBytes, std::move(store), [this] { waker_.wake(); }, settings_.maxMemory),
        slots_(settings_.workers) {
    for (Slot& slot : slots_) {
      asio::co_spawn(io_, keepWorkerRunning(slot), [](const std::exception_ptr& failure) {
        if (failure) std::rethrow_exception(failure);
      });
    }
  }

  void submit(std::shared_ptr<Job> job, Requester requester) {
    scheduler_.submit({std::move(job), std::move(requester)});
    dispatch();
    if (!std::exchange(checkScheduled_, true)) scheduleCheck();
  }

  PoolStatus status() const {
    PoolStatus status = totals_;
    status.running = running_;
    scheduler_.addTo(status);
    status.downloads = downloads_.counts();
    for (const Slot& slot : slots_) {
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
  // Until then, finishing a job that nobody wants is cheaper than starting a worker.
  static constexpr Seconds kTimeToFinishAbandonedJob{1};
  // By then an idle worker has given its freed memory back to the system.
  static constexpr Seconds kIdleBeforeMemoryCheck{2};

  using Clock = std::chrono::steady_clock;

  // A place for one worker, which its replacements take over.
  struct Slot {
    bool busy() const { return job.has_value(); }
    RunningJob release() {
      RunningJob ended = std::move(job.value());
      job.reset();
      return ended;
    }

    std::shared_ptr<WorkerLink> worker;
    std::optional<RunningJob> job;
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
        scheduler_.failQueued(
            {ErrorCode::WorkerDied, "no worker can start; the server's log says why"});
      }
      co_return false;
    }
  }

  // Returns when the worker has gone. It listens to an idle worker too, to see that at once.
  asio::awaitable<void> giveJobs(Slot& slot) {
    if (++running_ == settings_.workers && !std::exchange(started_, true)) {
      log_.write(LogLevel::Info, fmt::format("ready, with {} on {}", countOf(running_, "worker"),
                                             device_->renderer));
    }
    for (;;) {
      if (!slot.worker->stopped()) idle_.push_back(&slot);
      dispatch();
      std::optional<JobResult> result = co_await awaitResult(slot);
      if (!result) break;
      slot.idleSince = Clock::now();
      slot.usage = result->usage;
      scheduler_.finish(slot.release(), result->ending, std::move(result->reply));
      if (result->deviceFailed) {
        slot.worker->stop(WorkerEnding::Device);
      } else if (slot.worker->residentBytes() > slot.replaceAbove.afterJob) {
        slot.worker->stop(WorkerEnding::Memory);
      }
    }
    std::erase(idle_, &slot);
    --running_;
  }

  asio::awaitable<std::optional<JobResult>> awaitResult(Slot& slot) {
    for (;;) {
      std::optional<Message> message = co_await slot.worker->receive();
      if (!message || !slot.job) co_return std::nullopt;
      WorkerReport report = toWorkerReport(std::move(*message));
      if (auto* result = std::get_if<JobResult>(&report)) co_return std::move(*result);
      slot.job->takeQuestion(std::get<FileQuestion>(std::move(report)), downloads_);
    }
  }

  void onWorkerExit(Slot& slot) {
    const WorkerEnding ending = slot.worker->ending();
    const Error error = workerExitError(ending, slot.worker->reap(), slot.busy(), settings_);
    ++totals_.restarts.at(static_cast<size_t>(ending));
    totals_.usage.add(std::exchange(slot.usage, {}));
    slot.idleSince.reset();
    if (slot.recycling) {
      return log_.write(LogLevel::Info, "replacing an idle worker to free memory");
    }
    log_.write(LogLevel::Warning, "replacing a worker: " + detailOf(error));
    if (slot.busy()) scheduler_.lose(slot.release(), ending, error);
    dispatch();
  }

  // The worker that finished last goes first: its caches are the warmest.
  void dispatch() {
    while (!idle_.empty()) {
      Slot& slot = *idle_.back();
      OFFSTAGE_ASSERT(slot.worker && !slot.busy());  // Or a client would never be answered.
      std::optional<RunningJob> started = scheduler_.start(*slot.worker);
      if (!started) return;
      slot.job.emplace(std::move(*started));
      idle_.pop_back();
    }
  }

  void followDownloads() {
    for (Slot& slot : slots_) {
      if (slot.job) slot.job->update();
    }
    scheduler_.resume();
    dispatch();
  }

  void scheduleCheck() {
    checkTimer_.expires_after(kCheckInterval);
    checkTimer_.async_wait([this](const boost::system::error_code& cancelled) {
      if (cancelled) return;
      followDownloads();
      scheduler_.check();
      for (Slot& slot : slots_) {
        if (slot.job) checkBusyWorker(*slot.worker, *slot.job);
        if (!slot.busy() && slot.idleSince) checkIdleWorker(slot);
      }
      checkScheduled_ = scheduler_.hasJobs() || std::ranges::any_of(slots_, [](const Slot& slot) {
                          return slot.idleSince.has_value();
                        });
      if (checkScheduled_) scheduleCheck();
    });
  }

  void checkBusyWorker(WorkerLink& worker, RunningJob& job) {
    if (worker.residentBytes() > settings_.maxMemory) {
      worker.stop(WorkerEnding::Memory);
    } else if (job.elapsed() > kTimeToFinishAbandonedJob && job.clientHasLeft()) {
      worker.stop(WorkerEnding::ClientLeft);
    } else if (!worker.stopped() && !scheduler_.mayGoOn(job)) {
      worker.stop(WorkerEnding::NotQuick);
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
  LoopWaker waker_{io_, [this] { followDownloads(); }};
  Downloads downloads_;
  Scheduler scheduler_{settings_};
  std::vector<Slot> slots_;
  std::vector<Slot*> idle_;
  asio::steady_timer checkTimer_{io_};
  bool checkScheduled_ = false;
  PoolStatus totals_;  // Its usage is that of the workers that have gone.
  int running_ = 0;
  bool started_ = false;
  std::optional<renderer::DeviceInfo> device_;
};

WorkerPool::WorkerPool(asio::io_context& io, PoolSettings settings, JsonLog& log,
                       const AssetSettings& assets, int64_t maxFileBytes,
                       std::shared_ptr<const Store> store)
    : supervisor_(std::make_unique<Supervisor>(io, std::move(settings), log, assets, maxFileBytes,
                                               std::move(store))) {}

WorkerPool::~WorkerPool() = default;

void WorkerPool::submit(std::shared_ptr<Job> job, Requester requester) {
  supervisor_->submit(std::move(job), std::move(requester));
}

PoolStatus WorkerPool::status() const { return supervisor_->status(); }

bool WorkerPool::ready() const { return supervisor_->ready(); }

const std::optional<renderer::DeviceInfo>& WorkerPool::device() const {
  return supervisor_->device();
}

}  // namespace offstage::server
