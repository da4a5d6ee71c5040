#include "server/workers/worker_pool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <numeric>
#include <utility>

#include "renderer/timed_stages.hpp"
#include "server/workers/job_queue.hpp"
#include "server/workers/message.hpp"
#include "server/workers/worker_link.hpp"

namespace offstage::server {

namespace asio = boost::asio;

namespace {

void addUsage(Usage& total, const Usage& more) {
  for (const renderer::TimedStage& stage : renderer::kTimedStages)
    total.ms.*stage.ms += more.ms.*stage.ms;
  total.otherMs += more.otherMs;
  for (size_t i = 0; i < total.caches.size(); ++i) {
    total.caches[i].hits += more.caches[i].hits;
    total.caches[i].misses += more.caches[i].misses;
  }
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
      asio::co_spawn(io_, keepFilled(slot), [](const std::exception_ptr& failure) {
        if (failure) std::rethrow_exception(failure);
      });
    }
  }

  void submit(Job job, Requester requester) {
    if (!queue_.hasRoomFor(job, settings_.workers - std::ranges::count_if(slots_, &Slot::busy))) {
      return requester.done(problemReply(queue_.refusal()));
    }
    queue_.add(std::move(job), std::move(requester));
    dispatch();
    if (!std::exchange(patrolling_, true)) patrolSoon();
  }

  PoolStatus status() const {
    PoolStatus status = totals_;
    status.running = running_;
    status.queued = queue_.size();
    status.queuedBytes = queue_.bytes();
    for (const Slot& slot : slots_) {
      status.busy += slot.busy() ? 1 : 0;
      status.residentBytes += slot.worker ? slot.worker->residentBytes() : 0;
      addUsage(status.usage, slot.usage);
    }
    return status;
  }

  bool ready() const {
    return started_ && (running_ > 0 || std::ranges::any_of(slots_, &Slot::renewing));
  }
  const std::optional<renderer::DeviceInfo>& device() const { return device_; }

 private:
  static constexpr Seconds kStartUpDeadline{60};
  static constexpr std::chrono::milliseconds kFirstBackOff{100};
  static constexpr std::chrono::milliseconds kLongestBackOff{10'000};
  static constexpr std::chrono::milliseconds kPatrolInterval{25};
  // Until then, finishing a job that nobody wants is cheaper than starting a worker.
  static constexpr Seconds kGraceOfUnwantedJob{1};
  // By then a worker has returned what it can of its own accord.
  static constexpr Seconds kIdleBeforeWeighing{2};

  using Clock = std::chrono::steady_clock;

  // A place for one worker, which its replacements take over.
  struct Slot {
    bool busy() const { return requester.done != nullptr; }
    void finish(Reply reply) { std::exchange(requester, {}).done(std::move(reply)); }

    std::shared_ptr<WorkerLink> worker;
    Requester requester;
    Clock::time_point jobStart;
    int jobReturns = 0;
    std::optional<Clock::time_point> idleSince;  // Until it has been weighed.
    int64_t retireAboveBytes = 0;
    int64_t retireIdleAboveBytes = 0;
    bool renewing = false;  // Its worker was sound, so another is sure to follow soon.
    Usage usage;
  };

  asio::awaitable<void> keepFilled(Slot& slot) {
    asio::steady_timer pause(io_);
    for (auto backOff = kFirstBackOff;;) {
      const bool up = co_await start(slot);
      slot.renewing = false;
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
      shareOutMemory(slot);
      co_return true;
    } catch (const Error& error) {
      slot.worker.reset();
      if (!started_) throw;
      log_.write(LogLevel::Error, "cannot replace a worker: " + error.detail);
      if (running_ == 0) {
        queue_.failAll({ErrorCode::WorkerDied, "no worker can start; the server's log says why"});
      }
      co_return false;
    }
  }

  // A worker that keeps over half of its room between jobs is replaced then, so that a later job
  // is not killed for what earlier ones left.
  void shareOutMemory(Slot& slot) const {
    const int64_t fresh = slot.worker->residentBytes();
    if (fresh >= settings_.maxMemory) {
      throw Error(ErrorCode::BadRequest,
                  fmt::format("--max-worker-memory is {} bytes, and a new worker already holds {}",
                              settings_.maxMemory, fresh));
    }
    slot.retireAboveBytes = std::midpoint(fresh, settings_.maxMemory);
    slot.retireIdleAboveBytes = std::max(settings_.maxIdleMemory, fresh + fresh / 4);
  }

  // Returns when the worker has gone. It listens to an idle worker too, to see that at once.
  asio::awaitable<void> feed(Slot& slot) {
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
      slot.usage = message->header.usage;
      slot.finish(toReply(std::move(*message)));
      if (slot.worker->residentBytes() > slot.retireAboveBytes) {
        slot.worker->stop(WorkerEnding::Memory);
      }
    }
    std::erase(idle_, &slot);
    --running_;
  }

  void mourn(Slot& slot) {
    const WorkerEnding ending = slot.worker->ending();
    if (ending == WorkerEnding::Crash) passOnUnreadJob(slot);
    const Error error = errorOf(ending, slot.worker->reap(), slot.busy());
    ++totals_.restarts.at(static_cast<size_t>(ending));
    addUsage(totals_.usage, std::exchange(slot.usage, {}));
    slot.idleSince.reset();
    if (slot.renewing) return log_.write(LogLevel::Info, "replacing an idle worker to free memory");
    log_.write(LogLevel::Warning, "replacing a worker: " + error.detail);
    if (!slot.busy()) return;
    slot.finish(ending == WorkerEnding::ClientLeft ? Reply{kClientLeftStatus}
                                                   : problemReply(error));
  }

  // A process takes a while to die, and may be given a job meanwhile. All may die together, but a
  // job that outlasts more workers than that is itself the cause.
  void passOnUnreadJob(Slot& slot) {
    const Message* unread = slot.worker->unread();
    if (!unread || slot.jobReturns >= settings_.workers) return;
    queue_.putBack(
        {toJob(*unread), std::exchange(slot.requester, {}), Clock::now(), slot.jobReturns + 1});
    dispatch();
  }

  Error errorOf(WorkerEnding ending, std::string_view exit, bool busy) const {
    if (ending == WorkerEnding::Deadline) {
      return {ErrorCode::DeadlineExceeded,
              fmt::format("the job was stopped at the limit of {} s (--timeout)",
                          settings_.deadline.count())};
    }
    if (ending == WorkerEnding::Memory) {
      return {ErrorCode::OutOfMemory,
              fmt::format("{} the limit of {} bytes (--max-worker-memory)",
                          busy ? "the job was stopped at" : "between jobs it was near",
                          settings_.maxMemory)};
    }
    return {ErrorCode::WorkerDied, ending == WorkerEnding::ClientLeft
                                       ? "the job's client has left"
                                       : fmt::format("the worker {}", exit)};
  }

  // The worker that finished last goes first: its caches are the warmest.
  void dispatch() {
    while (!idle_.empty()) {
      std::optional<JobQueue::Entry> next = queue_.take();
      if (!next) return;
      Slot& slot = *idle_.back();
      idle_.pop_back();
      slot.requester = std::move(next->requester);
      slot.jobStart = Clock::now();
      slot.jobReturns = next->returns;
      totals_.secondsInQueue += Seconds(slot.jobStart - next->arrival).count();
      slot.worker->expectMessageWithin(settings_.deadline);
      slot.worker->send(toMessage(std::move(next->job)));
    }
  }

  // One timer looks at all jobs while there are any, so a quick job pays nothing for it.
  void patrolSoon() {
    patrol_.expires_after(kPatrolInterval);
    patrol_.async_wait([this](const boost::system::error_code& cancelled) {
      if (cancelled) return;
      queue_.dropUnwanted();
      for (Slot& slot : slots_) {
        if (slot.busy()) inspect(slot);
        if (!slot.busy() && slot.idleSince) weighIdle(slot);
      }
      patrolling_ = queue_.size() > 0 || std::ranges::any_of(slots_, [](const Slot& slot) {
                      return slot.busy() || slot.idleSince;
                    });
      if (patrolling_) patrolSoon();
    });
  }

  void inspect(Slot& slot) const {
    if (slot.worker->residentBytes() > settings_.maxMemory) {
      slot.worker->stop(WorkerEnding::Memory);
    } else if (Clock::now() - slot.jobStart > kGraceOfUnwantedJob && slot.requester.hasLeft()) {
      slot.worker->stop(WorkerEnding::ClientLeft);
    }
  }

  // Caches, compiled shaders and the driver's buffers all grow, and only a new process sheds them.
  void weighIdle(Slot& slot) {
    if (Clock::now() - *slot.idleSince < kIdleBeforeWeighing) return;
    if (std::ranges::any_of(slots_, &Slot::renewing)) return;
    slot.idleSince.reset();
    if (slot.worker->residentBytes() <= slot.retireIdleAboveBytes) return;
    std::erase(idle_, &slot);
    slot.renewing = true;
    slot.worker->stop(WorkerEnding::IdleMemory);
  }

  asio::io_context& io_;
  JsonLog& log_;
  const PoolSettings settings_;
  JobQueue queue_;
  std::vector<Slot> slots_;
  std::vector<Slot*> idle_;
  asio::steady_timer patrol_{io_};
  bool patrolling_ = false;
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
